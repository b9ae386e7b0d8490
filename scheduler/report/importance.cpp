#include "scheduler/report/importance.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "common/base/words.h"
#include "scheduler/report/fanova.h"
#include "scheduler/report/statistics.h"

namespace emosweep {
namespace {

using Value = std::optional<SettingValue>;  // Empty where the setting does not apply.

// The configs that have a score, by column.
struct Trials {
  std::vector<double> scores;
  std::map<std::string, std::vector<Value>> values;
};

// JSON does not tell 1 from 1.0, and they must sort among the other numbers.
Value value_in(const Settings& settings, const std::string& name) {
  if (!settings.has(name)) {
    return std::nullopt;
  }
  const SettingValue& value = settings.values.at(name);
  return std::holds_alternative<std::int64_t>(value) ? settings.real(name) : value;
}

// Pruning leaves only the good configs with a final score, which would hide what made them good.
std::optional<double> score_of(const SweepResults& sweep, const Standing& config) {
  if (!sweep.early) {
    return config.competes() ? std::optional(config.mean) : std::nullopt;
  }
  const auto found = sweep.early->by_job.find(config.jobs.front());
  return found == sweep.early->by_job.end() ? std::nullopt : std::optional(found->second);
}

// Only the settings whose values differ.
Trials gather(const SweepResults& sweep, const std::set<std::string>& searched) {
  Trials trials;
  std::set<const Standing*> seen;
  for (const std::string& variant : sweep.facts.variants) {
    for (const Standing* config : sweep.sample_of(variant)) {
      const std::optional<double> score = score_of(sweep, *config);
      if (searched.empty() || !score || !seen.insert(config).second) {
        continue;
      }
      trials.scores.push_back(*score);
      for (const std::string& name : searched) {
        trials.values[name].push_back(value_in(sweep.describe(*config).settings, name));
      }
      if (!searched.contains("variant")) {
        trials.values["variant"].emplace_back(variant);
      }
    }
  }
  std::erase_if(trials.values, [](const auto& column) {
    return std::ranges::adjacent_find(column.second, std::not_equal_to()) == column.second.end();
  });
  return trials;
}

Factor to_factor(const std::vector<Value>& values) {
  std::map<Value, int> levels;
  for (const Value& value : values) {
    levels[value];
  }
  for (int next = 0; auto& [value, level] : levels) {
    level = next++;
  }
  Factor factor{.is_ordered = std::ranges::any_of(values, [](const Value& value) {
                  return value && std::holds_alternative<double>(*value);
                })};
  for (const Value& value : values) {
    factor.levels.push_back(levels.at(value));
  }
  return factor;
}

std::optional<std::string> find_obstacle(const Trials& trials) {
  const std::size_t needed = std::max<std::size_t>(10, 5 * trials.values.size());
  if (trials.values.empty()) {
    return "importance takes a searched setting, and scores of configs that differ in it";
  }
  if (trials.scores.size() < needed) {
    return fmt::format(
        "too few configs to tell the importance of {}: it takes {}, and {} have scores",
        count_of(trials.values.size(), "setting"), needed, trials.scores.size());
  }
  if (deviation(trials.scores) == 0) {
    return "every config has the same validation score, so no setting mattered";
  }
  return std::nullopt;
}

}  // namespace

Importance weigh_settings(const SweepResults& sweep) {
  std::set<std::string> searched;
  for (const std::string& variant : sweep.facts.variants) {
    std::ranges::move(sweep.searched_in(variant), std::inserter(searched, searched.end()));
  }
  if (constexpr std::size_t most = 50; searched.size() > most) {
    return {.notes = {fmt::format("over {} settings differ, which is too many to weigh", most)}};
  }
  const Trials trials = gather(sweep, searched);
  Importance importance{.configs = static_cast<int>(trials.scores.size())};
  if (const auto obstacle = find_obstacle(trials)) {
    importance.notes = {*obstacle};
    return importance;
  }
  std::vector<Factor> factors;
  factors.reserve(trials.values.size());
  for (const auto& [name, values] : trials.values) {
    factors.push_back(to_factor(values));
  }
  const auto [effects, explained] = decompose_variance(factors, trials.scores);
  for (const auto& [name, values] : trials.values) {
    const auto& [alone, total] = effects[importance.settings.size()];
    importance.settings.push_back({name, mean(alone), *deviation(alone), mean(total)});
  }
  std::ranges::stable_sort(importance.settings, std::greater(), &SettingShare::share);
  importance.explained = explained;
  importance.notes = {fmt::format(
      "shares of the variance of {} within the ranges that were tried, by fANOVA on {} configs",
      sweep.facts.objective.metric, importance.configs)};
  constexpr double trusted = 0.3;
  importance.notes.push_back(
      fmt::format("the forest predicts unseen configs with R² {:.2f}{}", explained,
                  explained < trusted ? ", so these shares may be mere noise" : ""));
  if (sweep.early) {
    importance.notes.push_back(
        fmt::format("since configs were pruned, all are taken at their first seed's epoch {}, "
                    "which favours what learns fast",
                    sweep.early->epoch));
  }
  if (sweep.standings.counts().contains("diverged")) {
    importance.notes.emplace_back(
        "jobs that diverged have no score, so what ruined them may matter more");
  }
  return importance;
}

}  // namespace emosweep
