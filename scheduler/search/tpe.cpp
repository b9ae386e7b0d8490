#include "scheduler/search/tpe.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <ranges>

#include <boost/math/special_functions/erf.hpp>

#include "common/metrics/normal.h"

namespace emosweep {
namespace {

// Chosen on other functions than those of `bench search`.
constexpr int candidates = 32;
constexpr double good_share = 0.2;
constexpr double most_good = 25;
constexpr double prior_weight = 0.5;  // A point's is 1 on average.
constexpr double least_deviation = 0.015;

double normal_quantile(double probability) {
  const double inside = std::clamp(probability, 1e-15, 1 - 1e-15);
  return -std::numbers::sqrt2 * boost::math::erfc_inv(2 * inside);
}

// A density along one axis: a normal one that is cut off at 0 and 1, or with a `stray` share, one
// that keeps to a category and otherwise is uniform. The default is uniform.
struct Kernel {
  double centre = 0;
  double deviation = 0;
  double low = 0;  // The category's ends, or the normal's probabilities below 0 and below 1.
  double high = 1;
  double stray = 1;

  static Kernel normal(double centre, double deviation) {
    return {centre, deviation, normal_cdf(-centre / deviation),
            normal_cdf((1 - centre) / deviation)};
  }

  static Kernel category(const Axis& axis, double member, double stray) {
    const auto end = std::upper_bound(axis.edges.begin(), axis.edges.end() - 1, member);
    return {.low = end == axis.edges.begin() ? 0 : *(end - 1), .high = *end, .stray = stray};
  }

  double draw(Random& random) const {
    const double within = std::lerp(low, high, random.uniform());
    if (deviation > 0) {
      return std::clamp(centre + deviation * normal_quantile(within), 0.0, 1.0);
    }
    return random.uniform() < stray ? random.uniform() : within;
  }

  // The density at x is factor(x) · exp(exponent(x)), so that a product of them takes one exp.
  double factor(double x) const {
    constexpr double root_two_pi = std::numbers::sqrt2 / std::numbers::inv_sqrtpi;
    if (deviation > 0) {
      return 1 / (root_two_pi * deviation * (high - low));
    }
    return stray + (x >= low && x <= high ? (1 - stray) / (high - low) : 0);
  }
  double exponent(double x) const {
    return deviation > 0 ? -0.5 * (x - centre) * (x - centre) / (deviation * deviation) : 0;
  }
};

// A mixture of the prior and a product of kernels around each point.
class Parzen {
 public:
  Parzen(std::span<const Axis> axes, const std::vector<const Point*>& points,
         std::vector<double> weights)
      : weights_(std::move(weights)),
        kernels_(points.size() + 1, std::vector<Kernel>(axes.size())) {
    weights_.push_back(prior_weight);
    const double total = std::reduce(weights_.begin(), weights_.end());
    for (double& weight : weights_) {
      weight /= total;
    }
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
      fit(axes[axis], axis, points);
    }
  }

  Point draw(Random& random) const {
    std::size_t chosen = 0;
    for (double left = random.uniform();
         chosen + 1 < weights_.size() && left >= weights_[chosen];) {
      left -= weights_[chosen++];
    }
    Point point;
    for (const Kernel& kernel : kernels_[chosen]) {
      point.push_back(kernel.draw(random));
    }
    return point;
  }

  // Never 0, thanks to the prior.
  double density(const Point& point) const {
    double sum = 0;
    for (std::size_t part = 0; part < weights_.size(); ++part) {
      double factor = weights_[part];
      double exponent = 0;
      for (std::size_t axis = 0; axis < point.size(); ++axis) {
        factor *= kernels_[part][axis].factor(point[axis]);
        exponent += kernels_[part][axis].exponent(point[axis]);
      }
      sum += factor * std::exp(exponent);
    }
    return sum;
  }

 private:
  // A kernel is as wide as the gap to its further neighbour, but narrows only as points add up.
  void fit(const Axis& axis, std::size_t index, const std::vector<const Point*>& points) {
    std::vector<std::pair<double, std::size_t>> line;
    for (std::size_t part = 0; part < points.size(); ++part) {
      if (const double x = (*points[part])[index]; !std::isnan(x)) {
        line.emplace_back(x, part);
      }
    }
    std::ranges::sort(line);
    const double count = line.size();
    const double narrowest = std::max(least_deviation, 0.7 / (count + 2));
    const double categories = axis.edges.size();
    for (std::size_t at = 0; at < line.size(); ++at) {
      const auto [x, part] = line[at];
      const double gap = std::max(at > 0 ? x - line[at - 1].first : 0,
                                  at + 1 < line.size() ? line[at + 1].first - x : 0);
      kernels_[part][index] = axis.edges.empty()
                                  ? Kernel::normal(x, std::max(gap, narrowest))
                                  : Kernel::category(axis, x, categories / (categories + count));
    }
  }

  std::vector<double> weights_;
  std::vector<std::vector<Kernel>> kernels_;
};

}  // namespace

std::vector<Point> suggest_points(std::span<const Axis> axes, std::span<const Point> ranked,
                                  std::span<const Point> pending, Random& random) {
  const std::size_t few = std::min(std::ceil(good_share * ranked.size()), most_good);
  std::vector<const Point*> good;
  std::vector<const Point*> bad;
  std::vector<double> merits;
  for (const Point& point : ranked.first(few)) {
    // By rank and not by score, so that neither a metric's scale nor a wild score matters.
    merits.push_back(3 * std::pow((few - good.size() - 0.5) / few, 2));
    good.push_back(&point);
  }
  for (const std::span<const Point> rest : {ranked.subspan(few), pending}) {
    std::ranges::transform(rest, std::back_inserter(bad), [](const Point& one) { return &one; });
  }
  const Parzen liked(axes, good, merits);
  const Parzen disliked(axes, bad, std::vector(bad.size(), 1.0));

  std::vector<std::pair<double, Point>> drawn;
  for (int i = 0; i < candidates; ++i) {
    Point point = liked.draw(random);
    drawn.emplace_back(disliked.density(point) / liked.density(point), std::move(point));
  }
  std::ranges::sort(drawn);
  const auto points = std::views::values(drawn);
  return {points.begin(), points.end()};
}

}  // namespace emosweep
