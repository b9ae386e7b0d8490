#include "scheduler/store/worker_reports.h"

#include <map>
#include <set>

#include "scheduler/store/points.h"

namespace emosweep {
namespace {

// Roughly, in rows to insert.
std::size_t weigh(const Report& report) {
  std::size_t rows = 20;
  for (const Measured& point : report.points) {
    rows += point.metrics.size();
  }
  for (const std::string& line : report.lines) {
    rows += 1 + line.size() / 100;
  }
  return rows;
}

// Returns those that count, each with the number of lines that its attempt had before.
std::map<JobId, std::int64_t> accept(Transaction& transaction,
                                     std::span<const WorkerReport> reports) {
  Json by_job;
  for (const auto& [worker, report] : reports) {
    Json& entry = by_job[fmt::to_string(report.attempt.job)];
    invariant(entry.is_null(), "reports that are stored together are of different jobs");
    entry["attempt"] = report.attempt.number;
    entry["worker"] = worker;
    entry["sequence"] = report.sequence;
    entry["progress"] = report.progress;
    entry["latest"] = report.points.empty() ? Json() : Json(report.points.back().metrics);
    entry["meeting"] = report.meeting;
    entry["checkpoint"] = report.checkpoint;
    entry["lines"] = report.lines.size();
    entry["platform"] = report.platform;
  }
  return Json(transaction.rows("reports_accept", std::move(by_job)));
}

Json describe_result(const Report& report, const Succeeded& result) {
  return {{"job", report.attempt.job},   {"attempt", report.attempt.number},
          {"metrics", result.metrics},   {"details", result.details},
          {"warnings", result.warnings}, {"outputs", report.ending->outputs}};
}

}  // namespace

std::size_t count_storable(std::span<const WorkerReport> reports) {
  constexpr std::size_t most_rows = 20'000;
  std::set<JobId> jobs;
  std::size_t rows = 0;
  for (const auto& [worker, report] : reports) {
    if (rows >= most_rows || !jobs.insert(report.attempt.job).second) {
      break;
    }
    rows += weigh(report);
  }
  return jobs.size();
}

void store_reports(Database& database, std::span<const WorkerReport> reports) {
  Transaction transaction = database.begin();
  transaction.rows("plan_by_key");
  transaction.rows("attempts_hold");
  const std::map<JobId, std::int64_t> earlier_lines = accept(transaction, reports);
  NewPoints points;
  Json logs;
  Json results;
  for (const auto& [worker, report] : reports) {
    const auto [job, attempt] = report.attempt;
    if (!earlier_lines.contains(job)) {
      continue;
    }
    for (const auto& [step, metrics] : report.points) {
      for (const auto& [name, value] : metrics) {
        points.add(report.attempt, name, {.step = step, .value = value});
      }
    }
    if (!report.lines.empty()) {
      logs.push_back({{"job", job},
                      {"attempt", attempt},
                      {"earlier", earlier_lines.at(job)},
                      {"lines", report.lines}});
    }
    if (report.ending && std::holds_alternative<Succeeded>(report.ending->outcome)) {
      results.push_back(describe_result(report, std::get<Succeeded>(report.ending->outcome)));
    }
    if (const std::vector<Digest> files = report.files(); !files.empty()) {
      transaction.rows("uploads_unpin", files);
    }
  }
  points.store(transaction);
  if (!logs.empty()) {
    transaction.rows("log_lines_insert", std::move(logs));
  }
  if (!results.empty()) {
    transaction.rows("results_insert", std::move(results));
  }
  transaction.commit();
}

}  // namespace emosweep
