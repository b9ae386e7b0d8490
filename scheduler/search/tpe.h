#pragma once

#include <span>
#include <vector>

#include "common/base/random.h"

// The tree-structured Parzen estimator (Bergstra et al., 2011), with kernels over all axes at once.
// It works in the unit cube of the parameters' quantiles, where every prior is uniform.

namespace emosweep {

struct Axis {
  // Where each of its categories ends, the last at 1. An ordered axis has none.
  std::vector<double> edges;
};

// A coordinate for each axis; NaN for one that made no difference.
using Point = std::vector<double>;

// Points to try, the most promising first. `ranked` are those with a score, the best first, and
// must not be empty. `pending` ones count as bad, so that jobs that run together differ.
std::vector<Point> suggest_points(std::span<const Axis> axes, std::span<const Point> ranked,
                                  std::span<const Point> pending, Random& random);

}  // namespace emosweep
