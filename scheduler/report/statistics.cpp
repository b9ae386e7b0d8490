#include "scheduler/report/statistics.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <boost/math/distributions/students_t.hpp>

namespace emosweep {

double mean(std::span<const double> scores) {
  return std::accumulate(scores.begin(), scores.end(), 0.0) / scores.size();
}

std::optional<double> deviation(std::span<const double> scores) {
  if (scores.size() < 2) {
    return std::nullopt;
  }
  // The mean of equal scores may be a rounding away from them.
  if (std::ranges::min(scores) == std::ranges::max(scores)) {
    return 0;
  }
  const double centre = mean(scores);
  double squares = 0;
  for (const double score : scores) {
    squares += std::pow(score - centre, 2);
  }
  return std::sqrt(squares / (scores.size() - 1));
}

std::optional<Comparison> welch(std::span<const double> scores, std::span<const double> baseline) {
  if (scores.size() < 2 || baseline.size() < 2) {
    return std::nullopt;
  }
  const double a = std::pow(*deviation(scores), 2) / scores.size();
  const double b = std::pow(*deviation(baseline), 2) / baseline.size();
  if (a + b == 0) {
    return std::nullopt;
  }
  const boost::math::students_t student(
      (a + b) * (a + b) / (a * a / (scores.size() - 1) + b * b / (baseline.size() - 1)));
  const double difference = mean(scores) - mean(baseline);
  const double error = std::sqrt(a + b);
  const double margin = quantile(student, 0.975) * error;
  return Comparison{difference - margin, difference + margin,
                    2 * cdf(student, -std::abs(difference) / error)};
}

std::vector<double> holm(std::span<const double> p_values) {
  std::vector<std::size_t> order(p_values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t index) { return p_values[index]; });
  std::vector<double> adjusted(p_values.size());
  double floor = 0;
  for (std::size_t left = order.size(); const std::size_t index : order) {
    floor = std::clamp(p_values[index] * left--, floor, 1.0);
    adjusted[index] = floor;
  }
  return adjusted;
}

}  // namespace emosweep
