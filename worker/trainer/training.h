#pragma once

#include <variant>

#include "common/job/dataset.h"
#include "common/job/events.h"
#include "common/job/predictions.h"
#include "common/job/task.h"
#include "models/layers/parameters.h"
#include "worker/trainer/group.h"
#include "worker/trainer/reporter.h"

namespace emosweep {

// Of the epoch that was best on validation.
struct Trained {
  Succeeded result;
  NamedTensors weights;
  PredictionsFile predictions;

  // Rank 0 writes the predictions, and the weights under that name.
  void save(const RankJob& job, const char* weights_file) const;
};

// Training was ordered to stop, and has taken its checkpoint.
class Yielded : public Error {
 public:
  Yielded() : Error("it was asked to give way") {}
};

// The training loop, from the job's checkpoint if it has one. All ranks call it, and get the same.
std::variant<Trained, Diverged> run_training(const RankJob& job, const Dataset& dataset,
                                             const Group& group, Reporter& reporter);

}  // namespace emosweep
