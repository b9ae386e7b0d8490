#pragma once

#include <vector>

// Functional ANOVA (Hutter, Hoos and Leyton-Brown, 2014): a random forest is fitted to the scores,
// and each tree's variance is split exactly into the main effects of the factors.

namespace emosweep {

// Each point's level, from 0, in an order in which neighbours are likely to score alike. Unordered
// levels are put in the order of their mean scores, tree by tree.
struct Factor {
  std::vector<int> levels;
  bool is_ordered = true;
};

struct Decomposition {
  // For each factor and tree, the part of the variance that it causes alone, when the factors vary
  // independently and each level is as common as among the points.
  std::vector<std::vector<double>> shares;
  double explained = 0;  // R² on the points that a tree was not fitted to.
};

// The scores must vary. The same input gives the same result.
Decomposition decompose_variance(const std::vector<Factor>& factors,
                                 const std::vector<double>& scores);

}  // namespace emosweep
