#include "scheduler/report/paper/runs.h"

#include <algorithm>
#include <utility>

namespace emosweep {
namespace {

using published::corpora;

bool is_method(const ReportRow& row, const published::Paper& paper,
               const published::Method& method) {
  auto wanted = method.changes;
  wanted.insert(paper.design.begin(), paper.design.end());
  return row.analysis && row.model == method.model &&
         std::ranges::all_of(wanted, [&](const auto& setting) {
           return !row.settings.has(setting.first) ||
                  row.settings.is(setting.first, setting.second) ||
                  (setting.first == "context" && has_short_context(row));
         });
}

bool is_nearer(const ReportRow& row, const ReportRow& taken) {
  return taken.n == 0 || (has_short_context(taken) && !has_short_context(row));
}

void take_rows(const published::Paper& paper, const SweepResults& sweep, PaperRun& run) {
  const auto leave_out = [&](const ReportRow& row) {
    if (row.n > 0) {
      run.left_out.push_back(fmt::format("{} of sweep {}", row.variant, row.sweep));
    }
  };
  bool is_used = false;
  for (ReportRow& row : make_rows(sweep, run.metric)) {
    const auto method = std::ranges::find_if(
        paper.methods, [&](const auto& one) { return is_method(row, paper, one); });
    const std::size_t index = method - paper.methods.begin();
    if (method != paper.methods.end() && is_nearer(row, run.rows[index])) {
      row.label = method->name;
      leave_out(std::exchange(run.rows[index], std::move(row)));
      is_used = true;
    } else if (is_used || row.model == paper.model) {
      leave_out(row);
    }
  }
  if (is_used) {
    run.sweeps.push_back(&sweep);
  }
}

PaperRun run_on(const published::Paper& paper, const SweepFacts& first,
                const std::vector<SweepResults>& sweeps) {
  PaperRun run{.heading = *first.dataset,
               .metric = first.description.at("usual_metric"),
               .rows = std::vector<ReportRow>(paper.methods.size())};
  for (std::size_t index = 0; index < corpora.size(); ++index) {
    if (first.description.at("benchmark") == std::string(corpora.at(index).benchmark)) {
      run.corpus = index;
    }
  }
  for (const SweepResults& sweep : sweeps) {
    if (sweep.facts.data == first.data) {
      take_rows(paper, sweep, run);
    }
  }
  compare_rows(run.rows);
  return run;
}

}  // namespace

bool has_short_context(const ReportRow& row) {
  const Settings& settings = row.settings;
  return settings.has("context") && !settings.is("context", "0") && !settings.is("context", "all");
}

std::vector<PaperRun> find_runs(const published::Paper& paper,
                                const std::vector<SweepResults>& sweeps) {
  std::vector<PaperRun> runs;
  for (const published::Corpus& corpus : corpora) {
    const std::size_t usual = runs.size() == published::dailydialog ? 1 : 0;
    runs.push_back({std::string(corpus.name), std::string(corpus.metrics.at(usual)), runs.size(),
                    std::vector<ReportRow>(paper.methods.size())});
  }
  std::set<std::string> seen;
  for (const SweepResults& sweep : sweeps) {
    if (!sweep.facts.dataset || !seen.insert(sweep.facts.data).second) {
      continue;
    }
    PaperRun run = run_on(paper, sweep.facts, sweeps);
    if (run.was_run() && run.corpus && !runs[*run.corpus].was_run()) {
      run.heading = corpora.at(*run.corpus).name;
      runs[*run.corpus] = std::move(run);
    } else if (run.was_run()) {
      runs.push_back(std::move(run));
    }
  }
  return runs;
}

}  // namespace emosweep
