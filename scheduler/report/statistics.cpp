#include "scheduler/report/statistics.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <boost/math/distributions/beta.hpp>
#include <boost/math/distributions/chi_squared.hpp>
#include <boost/math/distributions/students_t.hpp>

#include "common/metrics/normal.h"

namespace emosweep {
namespace {

// Of Welch's statistic, given the variances of the two means.
boost::math::students_t welch_distribution(double a, double a_seeds, double b, double b_seeds) {
  const double part = a / (a + b);
  return {1 / (part * part / (a_seeds - 1) + (1 - part) * (1 - part) / (b_seeds - 1))};
}

// Equally likely values that stand for the distribution in an integral.
std::vector<double> quantiles_of(const auto& distribution) {
  constexpr int count = 48;
  std::vector<double> values(count);
  for (int index = 0; index < count; ++index) {
    values[index] = quantile(distribution, (index + 0.5) / count);
  }
  return values;
}

// Equally likely differences of the means that Welch's test would need, of scores with deviation 1.
// The two sums of squares are drawn as their total and the first one's part of it, which are
// independent. The noncentral t would overstate the power of few seeds, since it takes the degrees
// of freedom as known.
std::vector<double> welch_margins(double a_seeds, double b_seeds, double level) {
  const auto totals = quantiles_of(boost::math::chi_squared(a_seeds + b_seeds - 2));
  std::vector<double> margins;
  for (const double part :
       quantiles_of(boost::math::beta_distribution((a_seeds - 1) / 2, (b_seeds - 1) / 2))) {
    const double a = part / (a_seeds - 1) / a_seeds;
    const double b = (1 - part) / (b_seeds - 1) / b_seeds;
    const double critical = -quantile(welch_distribution(a, a_seeds, b, b_seeds), level / 2);
    for (const double total : totals) {
      margins.push_back(critical * std::sqrt((a + b) * total));
    }
  }
  return margins;
}

}  // namespace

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
  const auto student = welch_distribution(a, scores.size(), b, baseline.size());
  const double difference = mean(scores) - mean(baseline);
  const double error = std::sqrt(a + b);
  const double margin = quantile(student, 1 - significance_level / 2) * error;
  return Comparison{difference - margin, difference + margin,
                    2 * cdf(student, -std::abs(difference) / error)};
}

std::vector<double> holm(std::span<const double> p_values) {
  std::vector<std::size_t> order(p_values.size());
  std::ranges::iota(order, 0);
  std::ranges::sort(order, {}, [&](std::size_t index) { return p_values[index]; });
  std::vector<double> adjusted(p_values.size());
  double floor = 0;
  for (std::size_t left = order.size(); const std::size_t index : order) {
    floor = std::clamp(p_values[index] * left--, floor, 1.0);
    adjusted[index] = floor;
  }
  return adjusted;
}

double detectable_difference(int seeds, int baseline_seeds, double level) {
  const std::vector<double> margins = welch_margins(seeds, baseline_seeds, level);
  const double error = std::sqrt(1.0 / seeds + 1.0 / baseline_seeds);
  const auto chance_over = [&](double gap) { return normal_cdf(-gap / error); };
  const auto power_at = [&](double difference) {
    double sum = 0;
    for (const double margin : margins) {
      sum += chance_over(margin - difference) + chance_over(margin + difference);
    }
    return sum / margins.size();
  };
  double low = 0;
  double high = std::ranges::max(margins) + error;
  while (high - low > 1e-4 * high) {
    const double middle = (low + high) / 2;
    (power_at(middle) < claimed_power ? low : high) = middle;
  }
  return high;
}

}  // namespace emosweep
