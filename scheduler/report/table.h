#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "common/job/events.h"
#include "common/job/task.h"

namespace emosweep {

// A train job that succeeded.
struct ScoredJob {
  JobId id;
  std::vector<std::string> variants;
  Settings settings;
  Metrics metrics;
};
EMOSWEEP_JSON(ScoredJob, id, variants, settings, metrics)

// A variant's best config. `mean` and what follows are of the test split, over the config's seeds.
struct ReportRow {
  std::string variant;
  Settings settings;
  std::vector<std::string> searched;  // The settings in which the variant's configs differ.
  std::optional<JobId> best_job;
  std::optional<double> validation_mean;
  int n = 0;
  std::optional<double> mean;
  std::optional<double> std;
  std::optional<double> delta;  // From the first row.
  std::optional<double> delta_low;
  std::optional<double> delta_high;
  std::optional<double> p;
};
EMOSWEEP_JSON(ReportRow, variant, settings, searched, best_job, validation_mean, n, mean, std,
              delta, delta_low, delta_high, p)

// The objective's metric without its split.
std::string reported_metric(const Objective& objective);

// A row for each variant. Its config is the one with the best mean validation score among those
// with the most seeds done, so that a config cannot win because its bad seeds diverged.
std::vector<ReportRow> compare_variants(const std::vector<std::string>& variants,
                                        const std::vector<ScoredJob>& jobs,
                                        const Objective& objective);

// The jobs that are not a variant's best, and cannot become one, whatever the seeds that the
// `open` configs still lack will score.
std::vector<JobId> find_beaten_jobs(const std::vector<ScoredJob>& jobs,
                                    const std::set<Settings>& open, const Objective& objective);

}  // namespace emosweep
