#pragma once

#include <vector>

// Functional ANOVA (Hutter, Hoos and Leyton-Brown, 2014): a random forest is fitted to the scores,
// and each tree's variance is split exactly into the effects of the factors.

namespace emosweep {

// Each point's level, from 0, in an order in which neighbours are likely to score alike. Unordered
// levels are put in the order of their mean scores, tree by tree.
struct Factor {
  std::vector<int> levels;
  bool is_ordered = true;
};

// For each tree, a factor's part of the variance, when the factors vary independently and each
// level is as common as among the points.
struct Effect {
  std::vector<double> alone;
  std::vector<double> total;  // With its interactions.
};

struct Decomposition {
  std::vector<Effect> effects;
  double explained = 0;  // R² on the points that a tree was not fitted to.
};

// The scores must vary. The same input gives the same result.
Decomposition decompose_variance(const std::vector<Factor>& factors,
                                 const std::vector<double>& scores);

}  // namespace emosweep
