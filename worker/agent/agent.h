#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>

namespace emosweep {

// What a machine's owner may say, under the names of the command line's flags.
struct LendOptions {
  std::optional<int> slots;
  std::string device = "auto";
  std::optional<double> memory_gib;      // In place of what the machine or each card has.
  std::optional<std::string> advertise;  // Its IP address, for jobs that span workers.
  double checkpoint_seconds = 600;
  double hang_seconds = 300;
  double cache_gib = 20;
};

struct AgentOptions {
  std::string url;
  std::string token;
  std::filesystem::path folder;
  // The scheduler's own, on the folder's file system, in place of a cache.
  std::optional<std::filesystem::path> file_store;
  LendOptions lend;
};

// Lends this machine to the scheduler until the stop. Its jobs then take checkpoints, and it leaves
// no process behind. While the scheduler is away, jobs run on and their reports wait. Throws if the
// scheduler refuses the worker.
void run_agent(const AgentOptions& options, const std::stop_token& stop);

}  // namespace emosweep
