#pragma once

#include <span>
#include <string>
#include <vector>

#include "common/spec/search.h"
#include "scheduler/search/trial.h"

namespace emosweep {

// Asynchronous successive halving: no job waits for another. A config is judged at the highest rung
// that it has reached, against those of its variant that have reached it too, and is pruned unless
// it is among their best one in `eta`. One that several variants share must lose in all of them.
// Never pruned are a config with a finished seed, and the last one of a variant that has come so
// far and can still give a result.
std::vector<JobsStopped> prune(std::span<const Trial> trials, const Halving& halving);

}  // namespace emosweep
