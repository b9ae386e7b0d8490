#pragma once

#include <string>
#include <vector>

#include "common/base/json.h"

// How well and how fast `bayes` searches, on standard functions in place of training.

namespace emosweep {

// How far the best trial is above the function's least value, for each seed of the search.
struct Regrets {
  std::string function;
  int dimensions = 0;
  std::vector<double> bayes;
  std::vector<double> random;
};
EMOSWEEP_JSON(Regrets, function, dimensions, bayes, random)

std::vector<Regrets> measure_regrets(int seeds, int trials);

// The mean over a hundred suggestions of five values, once there are that many trials.
double seconds_for_a_suggestion(int trials);

}  // namespace emosweep
