#pragma once

#include <vector>

#include "models/layers/model.h"
#include "worker/trainer/examples.h"
#include "worker/trainer/group.h"

namespace emosweep {

struct SplitEvaluation {
  double loss;  // Per labelled utterance.
  std::vector<int> predicted;
};

// The ranks share the work, and each gets the whole result. The batches are the same for any number
// of ranks.
SplitEvaluation evaluate(const Model& model, const Examples& examples, Split split,
                         const Group& group);

}  // namespace emosweep
