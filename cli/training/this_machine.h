#pragma once

#include <optional>
#include <stop_token>

#include "common/job/events.h"
#include "common/job/placement.h"
#include "common/job/task.h"

namespace emosweep::cli {

// Runs jobs on all of this machine, with the trainer that workers use.
class ThisMachine {
 public:
  // Throws InputError if it lacks the GPUs.
  ThisMachine(std::optional<Device> device, int ranks, std::stop_token stop);

  const Capacity& capacity() const { return capacity_; }

  // Fills in where the job runs. A terminal shows its progress, and its log goes to standard error
  // unless it is `quiet`. Throws Error unless it succeeds.
  Succeeded run(RankJob job, bool quiet = false) const;

 private:
  Capacity capacity_;
  int ranks_;
  bool stock_ops_ = false;
  std::stop_token stop_;
};

}  // namespace emosweep::cli
