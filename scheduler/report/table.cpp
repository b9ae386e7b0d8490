#include "scheduler/report/table.h"

#include <algorithm>
#include <map>
#include <ranges>

#include "scheduler/report/statistics.h"

namespace emosweep {
namespace {

using Seeds = std::vector<const ScoredJob*>;
using Configs = std::map<Settings, Seeds>;

std::vector<double> scores(const Seeds& seeds, const std::string& metric) {
  std::vector<double> found;
  for (const ScoredJob* job : seeds) {
    found.push_back(job->metrics.at(metric));
  }
  return found;
}

std::map<std::string, Configs> group_by_variant(const std::vector<ScoredJob>& jobs) {
  std::map<std::string, Configs> by_variant;
  for (const ScoredJob& job : jobs) {
    for (const std::string& variant : job.variants) {
      by_variant[variant][job.settings].push_back(&job);
    }
  }
  return by_variant;
}

const Seeds& best_config(const Configs& configs, const Objective& objective) {
  const auto is_worse = [&](const Seeds& one, const Seeds& other) {
    if (one.size() != other.size()) {
      return one.size() < other.size();
    }
    return objective.prefers(mean(scores(other, objective.metric)),
                             mean(scores(one, objective.metric)));
  };
  return std::ranges::max_element(configs, is_worse, &Configs::value_type::second)->second;
}

const ScoredJob* best_seed(const Seeds& seeds, const Objective& objective) {
  return std::ranges::min(seeds, [&](const auto* one, const auto* other) {
    return objective.prefers(one->metrics.at(objective.metric),
                             other->metrics.at(objective.metric));
  });
}

std::vector<std::string> searched_settings(const Configs& configs, const Settings& chosen) {
  std::vector<std::string> names;
  for (const auto& [name, value] : chosen.values) {
    const auto differs = [&](const Settings& other) {
      return other.has(name) && other.values.at(name) != value;
    };
    if (std::ranges::any_of(std::views::keys(configs), differs)) {
      names.push_back(name);
    }
  }
  return names;
}

// Fills in all but the comparison, and returns the test scores.
std::vector<double> summarise(const Configs& configs, const Objective& objective, ReportRow& row) {
  if (configs.empty()) {
    return {};
  }
  const Seeds& seeds = best_config(configs, objective);
  const ScoredJob* best = best_seed(seeds, objective);
  std::vector<double> test = scores(seeds, "test." + reported_metric(objective));
  row.settings = best->settings;
  row.searched = searched_settings(configs, best->settings);
  row.best_job = best->id;
  row.validation_mean = mean(scores(seeds, objective.metric));
  row.n = std::ssize(seeds);
  row.mean = mean(test);
  row.std = deviation(test);
  return test;
}

void correct_p_values(std::vector<ReportRow>& rows) {
  auto tested = std::views::filter(rows, [](const ReportRow& row) { return row.p.has_value(); });
  std::vector<double> raw;
  for (const ReportRow& row : tested) {
    raw.push_back(*row.p);
  }
  const std::vector<double> adjusted = holm(raw);
  for (std::size_t index = 0; ReportRow& row : tested) {
    row.p = adjusted[index++];
  }
}

}  // namespace

std::string reported_metric(const Objective& objective) {
  return objective.metric.substr(objective.metric.find('.') + 1);
}

std::vector<ReportRow> compare_variants(const std::vector<std::string>& variants,
                                        const std::vector<ScoredJob>& jobs,
                                        const Objective& objective) {
  auto by_variant = group_by_variant(jobs);
  std::vector<ReportRow> rows;
  std::vector<double> baseline;
  for (const std::string& variant : variants) {
    ReportRow& row = rows.emplace_back(variant);
    const std::vector<double> test = summarise(by_variant[variant], objective, row);
    if (rows.size() == 1) {
      baseline = test;
    } else if (!test.empty() && !baseline.empty()) {
      row.delta = mean(test) - mean(baseline);
      if (const auto comparison = welch(test, baseline)) {
        row.delta_low = comparison->low;
        row.delta_high = comparison->high;
        row.p = comparison->p;
      }
    }
  }
  correct_p_values(rows);
  return rows;
}

std::vector<JobId> find_beaten_jobs(const std::vector<ScoredJob>& jobs,
                                    const std::set<Settings>& open, const Objective& objective) {
  std::set<const ScoredJob*> kept;
  for (const auto& [variant, configs] : group_by_variant(jobs)) {
    Configs closed;
    for (const auto& [settings, seeds] : configs) {
      if (open.contains(settings)) {
        kept.insert(best_seed(seeds, objective));
      } else {
        closed.emplace(settings, seeds);
      }
    }
    if (!closed.empty()) {
      kept.insert(best_seed(best_config(closed, objective), objective));
    }
  }
  std::vector<JobId> beaten;
  for (const ScoredJob& job : jobs) {
    if (!kept.contains(&job)) {
      beaten.push_back(job.id);
    }
  }
  return beaten;
}

}  // namespace emosweep
