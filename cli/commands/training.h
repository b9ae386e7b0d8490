#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/commands/datasets.h"

namespace emosweep::cli {

struct TrainOptions {
  std::string file;
  std::vector<std::string> assignments;
  CorpusOptions data;
  std::optional<std::string> variant;
  std::optional<std::string> out;
  std::optional<std::string> encoder;
  // For the benchmarks:
  std::string like = "meld";
  std::optional<int> steps;
  int dialogues = 500;
};

void train(const TrainOptions& options, bool json);
void bench_train(const TrainOptions& options, bool json);
void bench_encoder(const TrainOptions& options, bool json);
void bench_extract(const TrainOptions& options, bool json);

void export_model(const std::string& job_or_sweep, const std::string& folder, bool json);
// Reads standard input if the path is empty or "-".
void predict(const std::string& folder, const CorpusOptions& input, bool json);

}  // namespace emosweep::cli
