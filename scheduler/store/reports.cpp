#include "scheduler/store/reports.h"

namespace emosweep {

void store_report(Database& database, WorkerId worker, const Report& report) {
  const auto [job, attempt] = report.attempt;
  const Json latest = report.points.empty() ? Json() : Json(report.points.back().metrics);
  Transaction transaction = database.begin();
  const auto earlier_lines = transaction.find(
      "report_accept", job, attempt, worker, report.sequence, report.progress, latest,
      report.meeting, report.checkpoint, report.lines.size(), report.platform);
  if (!earlier_lines) {
    return;
  }
  if (!report.points.empty()) {
    transaction.rows("points_insert", job, attempt, report.points);
  }
  if (!report.lines.empty()) {
    transaction.rows("log_lines_insert", job, attempt, *earlier_lines, report.lines);
  }
  if (const auto* result =
          report.ending ? std::get_if<Succeeded>(&report.ending->outcome) : nullptr) {
    transaction.rows("result_insert", job, attempt, result->metrics, result->details,
                     result->warnings, report.ending->outputs);
  }
  if (const std::vector<Digest> files = report.files(); !files.empty()) {
    transaction.rows("uploads_unpin", files);
  }
  transaction.commit();
}

}  // namespace emosweep
