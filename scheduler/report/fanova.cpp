#include "scheduler/report/fanova.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <span>

#include "common/base/random.h"
#include "scheduler/report/statistics.h"

namespace emosweep {
namespace {

constexpr int trees = 32;
constexpr std::size_t most_leaves = 100;

struct Range {
  int low;
  int end;
};

struct Leaf {
  std::vector<Range> box;  // For each factor.
  double value;
};

// So that a threshold can part the good levels from the bad. It sees only the drawn points, or the
// others would be predicted too well.
std::vector<int> order_by_score(const std::vector<int>& levels, const std::vector<double>& scores,
                                const std::vector<int>& drawn) {
  std::vector<std::vector<double>> seen(std::ranges::max(levels) + 1);
  for (const int point : drawn) {
    seen[levels[point]].push_back(scores[point]);
  }
  const double overall = mean(scores);
  std::vector<std::pair<double, int>> ranked;
  ranked.reserve(seen.size());
  for (const std::vector<double>& of_level : seen) {
    ranked.emplace_back(of_level.empty() ? overall : mean(of_level), ranked.size());
  }
  std::ranges::sort(ranked);
  std::vector<int> rank_of(ranked.size());
  for (int rank = 0; const auto& [score, level] : ranked) {
    rank_of[level] = rank++;
  }
  std::vector<int> ordered(levels.size());
  std::ranges::transform(levels, ordered.begin(), [&](int level) { return rank_of[level]; });
  return ordered;
}

// A regression tree on the drawn points, kept as the boxes of its leaves.
class Tree {
 public:
  Tree(const std::vector<Factor>& factors, const std::vector<double>& scores,
       std::vector<int> drawn)
      : scores_(scores), smallest_leaf_(std::max<std::size_t>(1, scores.size() / most_leaves)) {
    std::vector<Range> whole;
    for (const auto& [levels, is_ordered] : factors) {
      levels_.push_back(is_ordered ? levels : order_by_score(levels, scores, drawn));
      std::vector<double>& below = share_below_.emplace_back(std::ranges::max(levels) + 2);
      for (const int level : levels_.back()) {
        below[level + 1] += 1.0 / levels.size();
      }
      std::partial_sum(below.begin(), below.end(), below.begin());
      whole.push_back({0, static_cast<int>(below.size()) - 1});
    }
    grow(drawn, whole);
  }

  double predict(int point) const {
    const auto holds = [&](const Leaf& leaf) {
      return std::ranges::equal(leaf.box, levels_, [&](Range range, const auto& levels) {
        return range.low <= levels[point] && levels[point] < range.end;
      });
    };
    return std::ranges::find_if(leaves_, holds)->value;
  }

  // All are 0 for a tree that never split.
  void add_effects(std::vector<Effect>& effects) const {
    double centre = 0;
    for (const Leaf& leaf : leaves_) {
      centre += volume(leaf) * leaf.value;
    }
    double variance = 0;
    for (const Leaf& leaf : leaves_) {
      variance += volume(leaf) * std::pow(leaf.value - centre, 2);
    }
    const auto share = [&](double part) {
      return leaves_.size() > 1 ? std::max(0.0, part) / variance : 0;
    };
    for (std::size_t factor = 0; factor < effects.size(); ++factor) {
      effects[factor].alone.push_back(share(main_effect(factor, centre)));
      effects[factor].total.push_back(share(variance - variance_without(factor, centre)));
    }
  }

 private:
  struct Cut {
    double gain = 0;  // In the sum of squares.
    std::size_t factor = 0;
    int level = 0;  // The first on the right.
  };

  double width(std::size_t factor, Range range) const {
    return share_below_[factor][range.end] - share_below_[factor][range.low];
  }

  double volume(const Leaf& leaf) const {
    double product = 1;
    for (std::size_t factor = 0; factor < leaf.box.size(); ++factor) {
      product *= width(factor, leaf.box[factor]);
    }
    return product;
  }

  // The variance of the prediction once every other factor is averaged out.
  double main_effect(std::size_t factor, double centre) const {
    std::vector<double> steps(share_below_[factor].size());
    for (const Leaf& leaf : leaves_) {
      const Range range = leaf.box[factor];
      const double part = (leaf.value - centre) * volume(leaf) / width(factor, range);
      steps[range.low] += part;
      steps[range.end] -= part;
    }
    double marginal = 0;
    double variance = 0;
    for (int level = 0; level + 1 < std::ssize(steps); ++level) {
      marginal += steps[level];
      variance += width(factor, {level, level + 1}) * marginal * marginal;
    }
    return variance;
  }

  // The variance of the prediction once this factor alone is averaged out.
  double variance_without(std::size_t factor, double centre) const {
    double variance = 0;
    for (const Leaf& one : leaves_) {
      for (const Leaf& other : leaves_) {
        double part = (one.value - centre) * (other.value - centre);
        for (std::size_t axis = 0; axis < levels_.size() && part != 0; ++axis) {
          const Range a = one.box[axis];
          const Range b = other.box[axis];
          part *=
              axis == factor
                  ? width(axis, a) * width(axis, b)
                  : std::max(0.0, width(axis, {std::max(a.low, b.low), std::min(a.end, b.end)}));
        }
        variance += part;
      }
    }
    return variance;
  }

  std::optional<Cut> best_cut(std::span<int> points, double centre) const {
    std::optional<Cut> best;
    for (std::size_t factor = 0; factor < levels_.size(); ++factor) {
      const std::vector<int>& levels = levels_[factor];
      std::ranges::sort(points, {}, [&](int point) { return std::pair(levels[point], point); });
      double excess = 0;
      for (std::size_t left = 1; left + smallest_leaf_ <= points.size(); ++left) {
        excess += scores_[points[left - 1]] - centre;
        const double gain = excess * excess * (1.0 / left + 1.0 / (points.size() - left));
        const int before = levels[points[left - 1]];
        const int after = levels[points[left]];
        constexpr double rounding = 1e-20;
        if (left >= smallest_leaf_ && before < after && gain > (best ? best->gain : rounding)) {
          best = {gain, factor, (before + after + 1) / 2};
        }
      }
    }
    return best;
  }

  void grow(std::span<int> points, std::vector<Range> box) {
    double centre = 0;
    for (const int point : points) {
      centre += scores_[point] / points.size();
    }
    const std::optional<Cut> cut = best_cut(points, centre);
    if (!cut) {
      leaves_.push_back({std::move(box), centre});
      return;
    }
    const auto right = std::ranges::partition(
        points, [&](int point) { return levels_[cut->factor][point] < cut->level; });
    std::vector<Range> right_box = box;
    box[cut->factor].end = right_box[cut->factor].low = cut->level;
    grow({points.begin(), right.begin()}, std::move(box));
    grow({right.begin(), points.end()}, std::move(right_box));
  }

  const std::vector<double>& scores_;
  std::size_t smallest_leaf_;
  std::vector<std::vector<int>> levels_;          // By factor and point.
  std::vector<std::vector<double>> share_below_;  // Of the points, by factor and level.
  std::vector<Leaf> leaves_;
};

}  // namespace

Decomposition decompose_variance(const std::vector<Factor>& factors,
                                 const std::vector<double>& scores) {
  const int points = scores.size();
  Decomposition found{std::vector<Effect>(factors.size())};
  std::vector<std::vector<double>> predictions(points);
  Random random(1);
  for (int index = 0; index < trees; ++index) {
    std::vector<int> drawn(points);
    std::vector<bool> is_drawn(points);
    for (int& point : drawn) {
      point = random.below(points);
      is_drawn[point] = true;
    }
    const Tree tree(factors, scores, drawn);
    tree.add_effects(found.effects);
    for (int point = 0; point < points; ++point) {
      if (!is_drawn[point]) {
        predictions[point].push_back(tree.predict(point));
      }
    }
  }
  std::vector<double> errors;
  for (int point = 0; point < points; ++point) {
    if (!predictions[point].empty()) {
      errors.push_back(std::pow(mean(predictions[point]) - scores[point], 2));
    }
  }
  found.explained = 1 - mean(errors) / std::pow(*deviation(scores), 2);
  return found;
}

}  // namespace emosweep
