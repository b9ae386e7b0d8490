#pragma once

#include <array>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "scheduler/report/importance.h"
#include "scheduler/report/rows.h"

namespace emosweep {

// What a report can have besides its table.
enum class Section { classes, confusion, subsets, importance, compute };
constexpr auto names_of(Section) {
  return std::to_array<std::string_view>(
      {"classes", "confusion", "subsets", "importance", "compute"});
}

struct ReportRequest {
  std::set<Section> sections;
  std::optional<std::string> baseline;  // A row's label or variant.
  std::optional<std::string> metric;    // Without a split.

  bool needs_analyses() const {
    return sections.contains(Section::classes) || sections.contains(Section::confusion) ||
           sections.contains(Section::subsets);
  }
};

// Summed over jobs and their attempts.
struct Compute {
  double train_seconds = 0;
  double encode_seconds = 0;
  int pruned_jobs = 0;
  std::optional<double> pruning_saved_seconds;  // Had each taken as long as the mean finished job.
  int reused_jobs = 0;
  double reuse_saved_seconds = 0;
};
EMOSWEEP_JSON(Compute, train_seconds, encode_seconds, pruned_jobs, pruning_saved_seconds,
              reused_jobs, reuse_saved_seconds)

struct ReportSweep {
  SweepId id;
  std::string name;
  Objective objective;
  std::optional<std::string> device;
  std::optional<std::string> precision;
  int ranks = 1;
  bool has_ended = true;
  std::optional<std::string> ending;
  std::optional<Importance> importance;
  std::optional<Compute> compute;
};
EMOSWEEP_JSON(ReportSweep, id, name, objective, device, precision, ranks, has_ended, ending,
              importance, compute)

// Always answering the commonest training label.
struct Majority {
  std::string label;
  double score = 0;
};
EMOSWEEP_JSON(Majority, label, score)

// One table: the variants of the sweeps that are on the same data and metric.
struct Comparisons {
  std::string metric;
  std::optional<std::string> dataset;
  std::string baseline;
  std::vector<ReportRow> rows;
  std::vector<std::string> notes;
  std::optional<double> detectable;
  std::optional<Majority> majority;
  std::vector<ReportSweep> sweeps;
};
EMOSWEEP_JSON(Comparisons, metric, dataset, baseline, rows, notes, detectable, majority, sweeps)

// Its tables are in the order of their first sweeps. Throws InputError for a baseline that no
// table has, or a metric that a dataset lacks.
std::vector<Comparisons> make_report(const std::vector<SweepResults>& sweeps,
                                     const ReportRequest& request);

}  // namespace emosweep
