#pragma once

#include <cmath>
#include <numbers>

namespace emosweep {

// The chance that a standard normal draw is below `z`.
inline double normal_cdf(double z) {
  return std::erfc(-z / std::numbers::sqrt2) / 2;
}

}  // namespace emosweep
