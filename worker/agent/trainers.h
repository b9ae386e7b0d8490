#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "common/job/events.h"
#include "common/job/task.h"

namespace emosweep {

class Standby;

using Seconds = std::chrono::duration<double>;

// Asks the trainer what it can use. Throws Error if it does not run.
Hardware ask_for_hardware();

// Has the trainer take one small step on every card and on the CPU. Unless they agree, returns a
// warning that says why, and jobs should then set `stock_ops`.
std::optional<std::string> check_gpu_kernels();

// Its functions are called one at a time, though not on one thread.
struct Supervision {
  std::function<void(const Progressed&)> on_progress;
  std::function<void(std::string_view)> on_line;
  std::function<void(const Platform&)> on_platform = [](const Platform&) {};
  std::function<void(const Measured&)> on_point = [](const Measured&) {};
  std::function<void(const Checkpointed&)> on_checkpoint = [](const Checkpointed&) {};
  // Asked several times a second.
  std::function<Order()> next_order = [] { return Order::none; };
  // Ranks that show no sign of life for this long have hung, and after `stop` they get no longer.
  std::optional<Seconds> patience;
  // Hears every event of every rank, before the others do.
  std::function<void(const TrainerEvent&)> on_event = [](const TrainerEvent&) {};
};

// Runs a trainer process on each of `cards`, which on a CPU only count them, as the ranks from
// `job.rank` on. Returns when all are gone: with nothing if none was rank 0 and none failed. If one
// fails, or a stop is requested, all are killed. Those that `standby` lacks are started anew.
std::optional<Outcome> run_trainers(RankJob job, const std::vector<int>& cards,
                                    const Supervision& supervision, const std::stop_token& stop,
                                    Standby* standby = nullptr);

}  // namespace emosweep
