#pragma once

#include <optional>
#include <span>
#include <vector>

namespace emosweep {

inline constexpr double significance_level = 0.05;
inline constexpr double claimed_power = 0.8;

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

// The true difference, in deviations of normal scores, at which Welch's p is below `level` with
// `claimed_power`. Both samples have two seeds or more.
double detectable_difference(int seeds, int baseline_seeds, double level);

}  // namespace emosweep
