#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "cli/training/commands.h"
#include "worker/agent/agent.h"

namespace emosweep::cli {

struct SpeedOptions : LocalOptions {
  std::string like = "meld";
  std::optional<int> steps;
  int dialogues = 500;
};

struct PruneOptions {
  int min_iter = 3;
  double eta = 3;
  int slots = 1;
};

// Of the service's benchmarks. Each has its own defaults, and ignores what it has no flag for.
struct LoadOptions {
  int jobs = 0;
  int queued = 0;
  int workers = 0;
  int points = 0;
  int batch = 1000;  // Points in a report or a request.
  int clients = 1;
  int rate = 150'000;
  int requests = 0;
  std::optional<std::filesystem::path> folder;
};

void bench_train(const SpeedOptions& options, bool json);
void bench_encoder(const SpeedOptions& options, bool json);
void bench_extract(const SpeedOptions& options, bool json);

void bench_gaps(const LendOptions& lend, int rounds, bool json);

void bench_jobs(const LoadOptions& options, bool json);
void bench_metrics(const LoadOptions& options, bool json);
void bench_reads(const LoadOptions& options, bool json);
void bench_up(const LoadOptions& options, bool json);

void bench_search(bool json);
void bench_prune(const std::string& sweep, const PruneOptions& options, bool json);

}  // namespace emosweep::cli
