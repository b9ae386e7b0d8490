#include "scheduler/report/report.h"

#include <algorithm>
#include <cmath>

#include "common/base/words.h"
#include "common/metrics/confusion.h"
#include "scheduler/report/notes.h"
#include "scheduler/report/statistics.h"

namespace emosweep {
namespace {

using Group = std::vector<const SweepResults*>;

std::string metric_of(const SweepFacts& sweep, const ReportRequest& request) {
  if (!request.metric) {
    return sweep.metric();
  }
  const auto names = metric_names(!sweep.description.value("neutral", Json("")).is_null());
  if (!std::ranges::contains(names, *request.metric)) {
    throw InputError("sweep {} has no metric {}; {}", sweep.id, quote(*request.metric),
                     suggest(*request.metric, names));
  }
  return *request.metric;
}

std::vector<Group> group_comparable(const std::vector<SweepResults>& sweeps,
                                    const ReportRequest& request) {
  std::vector<Group> groups;
  std::map<std::pair<std::string, std::string>, std::size_t> group_of;
  for (const SweepResults& sweep : sweeps) {
    const std::pair key(sweep.facts.data, metric_of(sweep.facts, request));
    const std::size_t index = group_of.try_emplace(key, groups.size()).first->second;
    groups.resize(group_of.size());
    groups[index].push_back(&sweep);
  }
  return groups;
}

Compute sum_compute(const std::vector<TimeSpent>& time) {
  Compute compute;
  double pruned_seconds = 0;
  std::optional<double> whole_job;
  for (const auto& [kind, state, is_reused, jobs, seconds] : time) {
    if (is_reused) {
      compute.reused_jobs += jobs;
      compute.reuse_saved_seconds += seconds;
      continue;
    }
    (kind == JobKind::encode ? compute.encode_seconds : compute.train_seconds) += seconds;
    if (state == "pruned") {
      compute.pruned_jobs = jobs;
      pruned_seconds = seconds;
    } else if (state == "succeeded" && kind == JobKind::train) {
      whole_job = seconds / jobs;
    }
  }
  if (whole_job || compute.pruned_jobs == 0) {
    compute.pruning_saved_seconds =
        std::max(0.0, compute.pruned_jobs * whole_job.value_or(0) - pruned_seconds);
  }
  return compute;
}

ReportSweep summarise(const SweepResults& sweep, const ReportRequest& request) {
  const SweepFacts& facts = sweep.facts;
  const StateCounts& counts = sweep.standings.counts();
  const bool goes_on =
      facts.upcoming > 0 || counts.contains("queued") || counts.contains("running");
  ReportSweep summary{facts.id,        facts.name,  facts.objective, facts.device,
                      facts.precision, facts.ranks, !goes_on,        facts.ending};
  if (request.sections.contains(Section::importance)) {
    summary.importance = weigh_settings(sweep);
  }
  if (request.sections.contains(Section::compute)) {
    summary.compute = sum_compute(sweep.time);
  }
  return summary;
}

// Among several sweeps, a row is labelled by its sweep's name, or its id if that is not enough.
std::vector<ReportRow> gather_rows(const Group& group, const std::string& metric) {
  std::set<std::string> names;
  for (const SweepResults* sweep : group) {
    names.insert(sweep->facts.name);
  }
  std::vector<ReportRow> rows;
  for (const SweepResults* sweep : group) {
    const std::string name =
        names.size() == group.size() ? sweep->facts.name : fmt::to_string(sweep->facts.id);
    for (ReportRow& row : make_rows(*sweep, metric)) {
      row.label = group.size() > 1 ? name + "/" + row.variant : row.variant;
      rows.push_back(std::move(row));
    }
  }
  return rows;
}

bool put_first(const std::string& baseline, std::vector<ReportRow>& rows) {
  for (const auto name : {&ReportRow::label, &ReportRow::variant}) {
    if (const auto found = std::ranges::find(rows, baseline, name); found != rows.end()) {
      std::rotate(rows.begin(), found, found + 1);
      return true;
    }
  }
  return false;
}

// With the deviation pooled over the rows, since a few seeds tell little of each one's own; for the
// row with the fewest seeds; and at Holm's strictest level.
std::optional<double> find_detectable(const std::vector<ReportRow>& rows, int tests) {
  double squares = 0;
  int freedom = 0;
  int fewest = rows.front().n;
  std::set<std::set<JobId>> counted;
  for (const ReportRow& row : rows) {
    if (row.std && counted.insert(row.origins).second) {
      squares += (row.n - 1) * std::pow(*row.std, 2);
      freedom += row.n - 1;
      fewest = std::min(fewest, row.n);
    }
  }
  if (fewest < 2 || squares == 0) {
    return std::nullopt;
  }
  return std::sqrt(squares / freedom) *
         detectable_difference(fewest, rows.front().n, significance_level / std::max(1, tests));
}

std::optional<Majority> find_majority(const Json& dataset, const std::string& metric) {
  const auto place = Json::json_pointer("/splits/test/majority_baseline") / metric;
  if (!dataset.contains(place)) {
    return std::nullopt;
  }
  return Majority{dataset.at("majority"), dataset.at(place)};
}

}  // namespace

std::vector<Comparisons> make_report(const std::vector<SweepResults>& sweeps,
                                     const ReportRequest& request) {
  const std::vector<Group> groups = group_comparable(sweeps, request);
  std::vector<Comparisons> tables;
  std::vector<std::string> labels;
  bool has_baseline = false;
  for (const Group& group : groups) {
    const SweepFacts& first = group.front()->facts;
    Comparisons& table = tables.emplace_back(metric_of(first, request), first.dataset);
    table.rows = gather_rows(group, table.metric);
    has_baseline |= !request.baseline || put_first(*request.baseline, table.rows);
    std::ranges::transform(table.rows, std::back_inserter(labels), &ReportRow::label);
    table.baseline = table.rows.front().label;
    const int tests = compare_rows(table.rows);
    table.detectable = find_detectable(table.rows, tests);
    table.majority = find_majority(first.description, table.metric);
    table.notes = notes_on(table, tests, group);
    if (groups.size() > 1) {
      table.notes.emplace_back(
          "the other sweeps differ in data or metric, so each table has its own baseline and "
          "correction");
    }
    for (const SweepResults* sweep : group) {
      table.sweeps.push_back(summarise(*sweep, request));
    }
  }
  if (!has_baseline) {
    throw InputError("there is no variant {} to be the baseline; {}", quote(*request.baseline),
                     suggest(*request.baseline, labels));
  }
  return tables;
}

}  // namespace emosweep
