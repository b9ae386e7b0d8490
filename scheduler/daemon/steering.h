#pragma once

#include <thread>

#include "scheduler/daemon/decider.h"

namespace emosweep {

// Carries out the searches, until it is destroyed: prunes configs, adds new ones and ends sweeps.
// It looks at a sweep when the decider's cues call for it, and at all of them now and then, so that
// a cue that is lost only delays a step.
class Steering {
 public:
  Steering(const Services& services, Decider& decider);

 private:
  void run(const std::stop_token& stop);
  void take_steps(SweepId id) const;

  const Services& services_;
  Decider& decider_;
  std::jthread thread_;
};

}  // namespace emosweep
