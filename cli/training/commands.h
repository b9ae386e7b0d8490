#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/datasets/commands.h"

namespace emosweep::cli {

// Of any command that trains on this machine.
struct LocalOptions {
  std::vector<std::string> assignments;
  CorpusOptions data;
  std::optional<std::string> encoder;  // A folder.
};

struct TrainOptions : LocalOptions {
  std::string file;
  std::optional<std::string> variant;
  std::optional<std::string> out;
};

void train(const TrainOptions& options, bool json);
void export_model(const std::string& job_or_sweep, const std::string& folder, bool json);
// Reads standard input if the path is empty or "-".
void predict(const std::string& folder, const CorpusOptions& input, bool json);

}  // namespace emosweep::cli
