#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>

#include "common/job/hardware.h"

namespace emosweep {

struct AgentOptions {
  std::string url;
  std::string token;
  std::filesystem::path folder;
  std::optional<std::filesystem::path> cache;  // On the folder's file system; by default in it.
  std::optional<Device> device;
  std::optional<int> slots;
  std::optional<double> memory_gib;  // In place of what the machine or each card has.
};

// Lends this machine to the scheduler until the stop, and leaves no process behind. While the
// scheduler is away, jobs run on and their reports wait. Throws if the scheduler refuses the
// worker.
void run_agent(const AgentOptions& options, const std::stop_token& stop);

}  // namespace emosweep
