#pragma once

#include <chrono>
#include <functional>
#include <string_view>
#include <utility>

#include "common/job/events.h"

namespace emosweep {

// How a job tells of its work. Only rank 0 is heard.
class Reporter {
 public:
  Reporter(int rank, std::function<void(const TrainerEvent&)> send)
      : heard_(rank == 0), send_(std::move(send)) {}

  // What `progress` is told from now on is a fraction of this part of the whole work.
  void enter_part(double from, double to) { part_ = {from, to}; }

  // May be called at every step; few of the calls are passed on.
  void progress(double fraction);
  void measured(int step, const Metrics& metrics) const;
  void log(std::string_view line) const;

 private:
  bool heard_;
  std::function<void(const TrainerEvent&)> send_;
  std::pair<double, double> part_{0, 1};
  std::chrono::steady_clock::time_point next_progress_;
};

}  // namespace emosweep
