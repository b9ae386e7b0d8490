#pragma once

#include <optional>
#include <string>
#include <vector>

namespace emosweep::cli {

struct SlurmOptions {
  int max_allocations = 1;
  std::string time;
  std::optional<int> grace_seconds;
  double idle_seconds = 300;
  double poll_seconds = 10;
  std::string name = "emosweep";
  std::optional<std::string> folder;
  std::optional<std::string> url;  // As the nodes reach the scheduler.
  std::optional<std::string> token_file;
  std::vector<std::string> worker_arguments;
  std::vector<std::string> sbatch_arguments;
};

void slurm(const SlurmOptions& options);

}  // namespace emosweep::cli
