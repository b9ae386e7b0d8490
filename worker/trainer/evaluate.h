#pragma once

#include <functional>

#include "common/job/predictions.h"
#include "models/layers/model.h"
#include "worker/trainer/examples.h"
#include "worker/trainer/group.h"

namespace emosweep {

struct SplitEvaluation {
  double loss;  // Per labelled utterance.
  Predictions predictions;
};

// The ranks share the work, and each gets the whole result. The batches are the same for any number
// of ranks. `on_progress` is told the fraction that is done.
SplitEvaluation evaluate(const Model& model, const Examples& examples, Split split,
                         const Group& group, const std::function<void(double)>& on_progress = {});

}  // namespace emosweep
