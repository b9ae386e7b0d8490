#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>

#include "common/base/environment.h"
#include "common/job/events.h"
#include "common/job/placement.h"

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

// Is called on the attempts' own threads.
using TrainerObserver = std::function<void(Attempt, const TrainerEvent&)>;

struct AgentOptions {
  std::string url;
  std::string token;
  std::filesystem::path folder;
  // The scheduler's own, on the folder's file system, in place of a cache.
  std::optional<std::filesystem::path> file_store;
  LendOptions lend;
  std::string name = machine_name();
  bool is_temporary = false;           // It will not come back, so the scheduler may forget it.
  std::optional<double> idle_seconds;  // It leaves once it has had no job for this long.
  TrainerObserver observer = [](Attempt, const TrainerEvent&) {};
};

// Lends this machine to the scheduler until the stop. Its jobs then take checkpoints, and it leaves
// no process behind. While the scheduler is away, jobs run on and their reports wait. Throws if the
// scheduler refuses the worker, or has never answered when `idle_seconds` are up.
void run_agent(const AgentOptions& options, const std::stop_token& stop);

}  // namespace emosweep
