#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scheduler/report/paper/published.h"
#include "scheduler/report/rows.h"

namespace emosweep {

// A paper's methods on one dataset: a column of its tables.
struct PaperRun {
  std::string heading;
  std::string metric;                 // The dataset's usual one.
  std::optional<std::size_t> corpus;  // If it is one of the paper's.
  std::vector<ReportRow> rows;  // For each method, compared with the first. n is 0 if not run.
  std::vector<const SweepResults*> sweeps;  // That the rows are from.
  std::vector<std::string> left_out;        // Variants that are no method, or repeat one.

  bool was_run() const { return !sweeps.empty(); }
  const SweepFacts& facts() const { return sweeps.front()->facts; }
  std::optional<double> published(const published::Scores& scores) const {
    return corpus ? scores.at(*corpus) : std::nullopt;
  }
};

// The top-k paper's baseline reads the whole history. Such a row stands in for it if none does.
bool has_short_context(const ReportRow& row);

// One for each of the paper's corpora, run or not, and then for any other dataset. A variant is
// known by its settings, not by its name, and the first that is a method stands for it.
std::vector<PaperRun> find_runs(const published::Paper& paper,
                                const std::vector<SweepResults>& sweeps);

}  // namespace emosweep
