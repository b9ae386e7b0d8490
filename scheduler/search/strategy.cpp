#include "scheduler/search/strategy.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "scheduler/search/halving.h"

namespace emosweep {
namespace {

void cut_off(std::span<const Trial> trials, const auto& is_over, Steps& steps) {
  JobsStopped stop{{}, JobState::cancelled, *steps.ending};
  for (const Trial& trial : trials) {
    if (std::ranges::all_of(trial.variants, is_over)) {
      stop.jobs.append_range(trial.open_jobs());
    }
  }
  if (!stop.jobs.empty()) {
    steps.stops.push_back(std::move(stop));
  }
}

// One config is kept waiting, which holds the sweep's place in the queue. The rest are chosen as
// late as can be, when most is known.
void plan_proposals(const std::string& variant, std::int64_t budget, std::span<const Trial> trials,
                    Steps& steps) {
  bool is_waiting = false;
  bool all_failed = true;
  for (const Trial& trial : trials) {
    if (!trial.is_in(variant)) {
      continue;
    }
    --budget;
    for (const Trial::Seed& seed : trial.seeds) {
      is_waiting = is_waiting || seed.is_waiting;
      all_failed = all_failed && seed.state == JobState::failed;
    }
  }
  if (budget > 0 && !all_failed) {
    steps.to_come[variant] = budget;
    if (!is_waiting) {
      steps.wanting.push_back(variant);
    }
  }
}

}  // namespace

std::set<std::string> variants_at_target(const Strategy& strategy, std::span<const Trial> trials) {
  std::set<std::string> variants;
  if (!strategy.limits.target) {
    return variants;
  }
  const double target = strategy.objective.sign() * *strategy.limits.target;
  const auto has_succeeded = [](const Trial::Seed& seed) { return seed.score.has_value(); };
  for (const Trial& trial : trials) {
    if (std::ranges::all_of(trial.seeds, has_succeeded) && trial.score() >= target) {
      variants.insert(trial.variants.begin(), trial.variants.end());
    }
  }
  return variants;
}

Steps steer(const Strategy& strategy, std::span<const Trial> trials, double seconds) {
  const Limits& limits = strategy.limits;
  Steps steps;
  if (limits.halving) {
    steps.stops = prune(trials, *limits.halving);
  }
  const std::set<std::string> done = variants_at_target(strategy, trials);
  const bool is_late = limits.seconds && seconds >= *limits.seconds;
  const auto is_over = [&](const std::string& variant) {
    return is_late || done.contains(variant);
  };
  if (is_late || !done.empty()) {
    steps.ending = is_late ? "the time budget was spent"
                           : fmt::format("the target was reached by the variant{} '{}'",
                                         done.size() > 1 ? "s" : "", fmt::join(done, "', '"));
    cut_off(trials, is_over, steps);
  }
  for (const auto& [variant, budget] : strategy.budgets) {
    if (!is_over(variant)) {
      plan_proposals(variant, budget, trials, steps);
    }
  }
  return steps;
}

}  // namespace emosweep
