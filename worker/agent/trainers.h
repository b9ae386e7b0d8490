#pragma once

#include <functional>
#include <stop_token>
#include <string_view>
#include <vector>

#include "common/job/events.h"
#include "common/job/task.h"

namespace emosweep {

// Asks the trainer what it can use. Throws Error if it does not run.
Hardware ask_for_hardware();

// Called one at a time, though not on one thread.
struct TrainerListener {
  std::function<void(const Progressed&)> on_progress;
  std::function<void(const Measured&)> on_point;
  std::function<void(std::string_view)> on_line;
};

// Runs a trainer process on each of `cards`, which on a CPU only count the ranks, and returns when
// all are gone. `job` is what they share. If one fails, or a stop is requested, all are killed.
Outcome run_trainers(RankJob job, const std::vector<int>& cards, const TrainerListener& listener,
                     const std::stop_token& stop);

}  // namespace emosweep
