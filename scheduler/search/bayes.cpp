#include "scheduler/search/bayes.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <ranges>

#include "scheduler/search/tpe.h"

namespace emosweep {
namespace {

constexpr std::size_t fewest_scores = 3;

// Higher is better: a finished config beats a pruned one, and that one a diverged one. Empty if
// nothing is known of it yet, or only that it failed.
std::optional<std::pair<int, double>> merit_of(const Trial& trial) {
  if (trial.has(JobState::diverged)) {
    return std::pair(-1, 0.0);
  }
  if (trial.has(JobState::pruned) && trial.height() > 0) {
    return std::pair<int, double>(trial.height(), *trial.score_at(trial.height() - 1));
  }
  const std::optional<double> score = trial.score();
  return score ? std::optional(std::pair(std::numeric_limits<int>::max(), *score)) : std::nullopt;
}

// A value that is one of few is spread over all the quantiles that give it.
Point locate(const SweepFile& file, const Variant& variant, const Trial& trial, Random& random) {
  Point point;
  for (const Parameter& parameter : file.parameters) {
    const bool applies =
        trial.settings.has(parameter.name) && !variant.overrides.has(parameter.name);
    const auto span =
        applies ? parameter.span_of(trial.settings.values.at(parameter.name)) : std::nullopt;
    point.push_back(span ? std::lerp(span->first, span->second, random.uniform()) : NAN);
  }
  return point;
}

}  // namespace

std::vector<Settings> propose(const SweepFile& file, const Variant& variant,
                              std::span<const Trial> trials) {
  std::vector<std::pair<std::pair<int, double>, const Trial*>> scored;
  std::vector<const Trial*> unscored;
  for (const Trial& trial : trials) {
    if (!trial.is_in(variant.name)) {
      continue;
    }
    if (const auto merit = merit_of(trial)) {
      scored.emplace_back(*merit, &trial);
    } else {
      unscored.push_back(&trial);
    }
  }
  if (scored.size() < fewest_scores) {
    return {};
  }
  std::ranges::stable_sort(scored, std::greater(), [](const auto& entry) { return entry.first; });

  Random random(derive_seed(file.search.seed, scored.size() + unscored.size()));
  const auto locate_all = [&](const auto& some) {
    std::vector<Point> points;
    points.reserve(some.size());
    for (const Trial* trial : some) {
      points.push_back(locate(file, variant, *trial, random));
    }
    return points;
  };
  const std::vector<Point> ranked = locate_all(std::views::values(scored));
  const std::vector<Point> pending = locate_all(unscored);
  std::vector<Axis> axes;
  axes.reserve(file.parameters.size());
  for (const Parameter& parameter : file.parameters) {
    axes.push_back(parameter.is_ordered() ? Axis() : Axis{parameter.edges});
  }

  std::vector<Settings> proposals;
  for (const Point& point : suggest_points(axes, ranked, pending, random)) {
    Settings& proposal = proposals.emplace_back();
    for (std::size_t axis = 0; const Parameter& parameter : file.parameters) {
      proposal.values[parameter.name] = parameter.at(point[axis++]);
    }
  }
  return proposals;
}

}  // namespace emosweep
