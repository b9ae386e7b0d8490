#pragma once

#include <map>
#include <string>
#include <vector>

#include "common/base/json.h"

namespace emosweep {

struct ChosenWindow {
  int window = 0;  // How many earlier utterances it takes in.
  double weight = 0;
};
EMOSWEEP_JSON(ChosenWindow, window, weight)

// Each has an entry for every utterance of a split.
struct Predictions {
  std::vector<int> labels;
  std::vector<std::vector<double>> probabilities;  // Of each label.
  std::vector<std::vector<ChosenWindow>> windows;  // The heaviest first. Empty but for `topk`.
};
EMOSWEEP_JSON(Predictions, labels, probabilities, windows)

// `file_name::predictions`, by the split's name.
using PredictionsFile = std::map<std::string, Predictions>;

}  // namespace emosweep
