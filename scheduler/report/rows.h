#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "scheduler/report/analysis.h"

namespace emosweep {

// A variant's best config. `scores` and what follows are of the test split, over its seeds.
struct ReportRow {
  std::string variant;
  std::string label;  // Tells it from the rows of other sweeps.
  SweepId sweep;
  std::optional<std::string> dataset;
  std::string metric;
  std::optional<std::string> model;
  std::optional<std::string> config;
  Settings settings;
  std::vector<std::string> searched;
  std::optional<JobId> best_job;
  std::optional<double> validation_mean;
  int seeds = 0;  // That it has jobs for.
  int n = 0;      // That have a score.
  std::vector<double> scores;
  std::optional<double> mean;
  std::optional<double> std;
  std::optional<double> delta;  // From the first row.
  std::optional<double> delta_low;
  std::optional<double> delta_high;
  std::optional<double> p;
  std::optional<double> uncorrected_p;
  std::vector<std::string> flags;
  std::optional<Analysis> analysis;
  Metrics encoder_metrics;  // Of its fine-tuned encoder, on each utterance alone.

  // Not in JSON.
  std::set<JobId> origins;
  std::string hardware;  // Empty if it is not known.
};
EMOSWEEP_JSON(ReportRow, variant, label, sweep, dataset, metric, model, config, settings, searched,
              best_job, validation_mean, seeds, n, scores, mean, std, delta, delta_low, delta_high,
              p, uncorrected_p, flags, analysis, encoder_metrics)

// One for each variant, not yet compared. `metric` has no split, and no part in any choice.
std::vector<ReportRow> make_rows(const SweepResults& sweep, const std::string& metric);

// Compares each row with the first, and returns the number of tests that p is corrected for. A row
// that shares a job with the first is not tested, and rows of the same jobs count as one.
int compare_rows(std::vector<ReportRow>& rows);

// "2 queued, 1 diverged": those that gave no score.
std::string list_unscored(const StateCounts& counts);

}  // namespace emosweep
