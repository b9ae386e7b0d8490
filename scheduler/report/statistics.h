#pragma once

#include <optional>
#include <span>
#include <vector>

namespace emosweep {

// Of one score or more.
double mean(std::span<const double> scores);

// The sample standard deviation, which takes two scores.
std::optional<double> deviation(std::span<const double> scores);

struct Comparison {
  double low;  // The 95% interval of the difference of the means.
  double high;
  double p;  // Two-sided.
};

// Welch's t-test of `scores` less `baseline`. Empty unless both have two scores and either varies.
std::optional<Comparison> welch(std::span<const double> scores, std::span<const double> baseline);

// Holm's correction for making all of these comparisons.
std::vector<double> holm(std::span<const double> p_values);

}  // namespace emosweep
