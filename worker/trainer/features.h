#pragma once

#include <string>
#include <vector>

#include "common/job/dataset.h"
#include "common/job/task.h"
#include "models/layers/parameters.h"
#include "worker/trainer/group.h"
#include "worker/trainer/reporter.h"

namespace emosweep {

struct Features {
  Tensor values;  // [utterances, width]
  std::vector<std::string> warnings;
  double flops = 0;  // Of the encoder's products with weight matrices.
};

// From the encoder that the job's settings name, with its files' weights unless `fine_tuned` ones
// are given. The ranks share the work, and each gets the whole result.
Features extract_features(const RankJob& job, const Dataset& dataset, const Group& group,
                          Reporter& reporter, const NamedTensors& fine_tuned = {});

}  // namespace emosweep
