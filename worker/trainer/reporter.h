#pragma once

#include <chrono>
#include <functional>
#include <string_view>

#include "common/job/events.h"

namespace emosweep {

// How a job tells of its work. Only rank 0 is heard.
class Reporter {
 public:
  Reporter(int rank, std::function<void(const TrainerEvent&)> send)
      : heard_(rank == 0), send_(std::move(send)) {}

  // May be called at every step; few of the calls are passed on.
  void progress(double fraction);
  void measured(int step, const Metrics& metrics) const;
  void log(std::string_view line) const;

 private:
  bool heard_;
  std::function<void(const TrainerEvent&)> send_;
  std::chrono::steady_clock::time_point next_progress_;
};

}  // namespace emosweep
