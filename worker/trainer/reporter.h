#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <string_view>
#include <utility>

#include "common/job/events.h"
#include "common/job/task.h"

namespace emosweep {

// A rank's line to its worker. Of ranks but 0, only the progress is heard.
class Reporter {
 public:
  Reporter(int rank, std::function<void(const TrainerEvent&)> send)
      : leads_(rank == 0), send_(std::move(send)) {}

  // What `progress` is told from now on is a fraction of this part of the whole work.
  void enter_part(double from, double to) { part_ = {from, to}; }

  // Both may be called at every step; few of the calls are passed on. A worker ends a trainer that
  // makes neither for long.
  void progress(double fraction);
  void pulse();

  void tell(const TrainerEvent& event) const;
  void log(std::string_view line) const;

  // From any thread. Returns whether training has begun, so that the order will be taken.
  bool give_order(Order order);
  Order take_order();

 private:
  bool leads_;
  std::function<void(const TrainerEvent&)> send_;
  std::pair<double, double> part_{0, 1};
  double done_ = 0;
  std::chrono::steady_clock::time_point next_pulse_;
  std::atomic<bool> takes_orders_ = false;
  std::atomic<bool> wants_checkpoint_ = false;
  std::atomic<bool> wants_stop_ = false;
};

}  // namespace emosweep
