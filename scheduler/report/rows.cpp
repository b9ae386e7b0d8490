#include "scheduler/report/rows.h"

#include <algorithm>
#include <ranges>

#include "scheduler/report/statistics.h"

namespace emosweep {
namespace {

void flag_missing_seeds(const std::map<std::string, std::vector<std::int64_t>>& by_state,
                        ReportRow& row) {
  for (const auto& [state, seeds] : by_state) {
    constexpr std::size_t few = 6;
    row.flags.push_back(seeds.size() > few
                            ? fmt::format("{} seeds {}", seeds.size(), state)
                            : fmt::format("seed{} {} {}", seeds.size() > 1 ? "s" : "",
                                          fmt::join(seeds, ", "), state));
  }
}

void add_scores(const SweepResults& sweep, const Standing& config, ReportRow& row) {
  const std::set finished(config.finished.begin(), config.finished.end());
  const std::string validation_name = "validation." + row.metric;
  const std::string test_name = "test." + row.metric;
  std::vector<const SeedResult*> scored;
  std::vector<double> validation;
  std::map<std::string, std::vector<std::int64_t>> missing;
  for (const JobId job : config.jobs) {
    const SeedResult& seed = sweep.seeds.at(job);
    const bool has_both =
        seed.metrics.contains(validation_name) && seed.metrics.contains(test_name);
    if (has_both && finished.contains(job)) {
      scored.push_back(&seed);
      validation.push_back(seed.metrics.at(validation_name));
      row.scores.push_back(seed.metrics.at(test_name));
      row.origins.insert(seed.origin);
    } else if (seed.state != "succeeded") {
      missing[seed.state].push_back(seed.seed);
    } else {
      // With both, it has ended since the standings were read.
      missing[has_both ? "running" : unscored].push_back(seed.seed);
    }
  }
  flag_missing_seeds(missing, row);
  row.seeds = config.jobs.size();
  row.n = scored.size();
  if (row.n > 0) {
    row.validation_mean = mean(validation);
    row.mean = mean(row.scores);
    row.std = deviation(row.scores);
    row.analysis = analyse_seeds(scored);
    row.encoder_metrics = scored.front()->encoder_metrics;
  }
}

void add_config(const SweepResults& sweep, const Standing& config, ReportRow& row) {
  const ConfigFacts& facts = sweep.describe(config);
  row.model = facts.model;
  row.config = facts.digest;
  row.settings = facts.settings;
  row.searched = sweep.searched_in(row.variant);
  std::erase_if(row.searched, [&](const std::string& name) { return !row.settings.has(name); });
  row.best_job = config.best_job;
  add_scores(sweep, config, row);
  if (sweep.standings.has_challenger(row.variant)) {
    row.flags.emplace_back("a config with fewer seeds done scores better on validation");
  }
}

void compare(const ReportRow& baseline, ReportRow& row) {
  row.delta = *row.mean - *baseline.mean;
  if (!row.hardware.empty() && !baseline.hardware.empty() && row.hardware != baseline.hardware) {
    row.flags.push_back(
        fmt::format("training was {}, and the baseline's {}, which may be part of Δ", row.hardware,
                    baseline.hardware));
  }
  const auto is_shared = [&](JobId origin) { return baseline.origins.contains(origin); };
  if (std::ranges::any_of(row.origins, is_shared)) {
    row.flags.emplace_back("the config is the baseline's and shares its jobs, so it is not tested");
  } else if (const auto comparison = welch(row.scores, baseline.scores)) {
    row.delta_low = comparison->low;
    row.delta_high = comparison->high;
    row.uncorrected_p = comparison->p;
  } else if (row.std && baseline.std) {
    row.flags.emplace_back("all seeds score the same, as do the baseline's, so there is no test");
  }
}

}  // namespace

std::string list_unscored(const StateCounts& counts) {
  std::vector<std::string> parts;
  for (const auto& [state, count] : counts) {
    if (state != "succeeded") {
      parts.push_back(fmt::format("{} {}", count, state));
    }
  }
  return fmt::to_string(fmt::join(parts, ", "));
}

std::vector<ReportRow> make_rows(const SweepResults& sweep, const std::string& metric) {
  const SweepFacts& facts = sweep.facts;
  std::vector<ReportRow> rows;
  for (const std::string& variant : facts.variants) {
    ReportRow& row = rows.emplace_back(variant, variant, facts.id, facts.dataset, metric);
    if (facts.device && facts.precision) {
      row.hardware = fmt::format("on {} in {}", *facts.device, *facts.precision);
    }
    if (const Standing* best = sweep.standings.best_of(variant)) {
      add_config(sweep, *best, row);
    } else {
      const std::string jobs = list_unscored(sweep.standings.counts_of(variant));
      row.flags.push_back("there is no result" + (jobs.empty() ? " yet" : ", with " + jobs));
    }
  }
  return rows;
}

int compare_rows(std::vector<ReportRow>& rows) {
  std::map<std::set<JobId>, std::size_t> test_of;
  std::vector<const ReportRow*> tested;
  std::vector<double> uncorrected;
  for (ReportRow& row : std::views::drop(rows, 1)) {
    if (row.mean && rows.front().mean) {
      compare(rows.front(), row);
    }
    if (!row.uncorrected_p) {
      continue;
    }
    if (const auto [test, is_new] = test_of.try_emplace(row.origins, tested.size()); is_new) {
      tested.push_back(&row);
      uncorrected.push_back(*row.uncorrected_p);
    } else {
      row.flags.push_back(
          fmt::format("the jobs are those of {}, so the two count as one comparison",
                      tested[test->second]->label));
    }
  }
  const std::vector<double> corrected = holm(uncorrected);
  for (ReportRow& row : rows) {
    if (row.uncorrected_p) {
      row.p = corrected[test_of.at(row.origins)];
    }
  }
  return tested.size();
}

}  // namespace emosweep
