#include "scheduler/api/reports.h"

#include "common/base/words.h"
#include "scheduler/api/call.h"
#include "scheduler/report/table.h"

namespace emosweep {
namespace {

// What a reader must know to read the table rightly.
std::vector<std::string> notes_on(const Json& sweep, const std::vector<Json>& jobs) {
  std::vector<std::string> notes;
  const Json& counts = sweep.at("counts").at("train");
  for (const char* state : {"queued", "running", "diverged", "failed", "cancelled"}) {
    if (counts.at(state) > 0) {
      notes.push_back(fmt::format("{} of {}: {}, and so not in the table",
                                  counts.at(state).get<int>(), count_of(counts.at("jobs"), "job"),
                                  state));
    }
  }
  std::map<std::string, int> warnings;
  bool hashes = false;
  bool encodes = false;
  for (const Json& job : jobs) {
    for (const Json& warning : job.at("warnings")) {
      ++warnings[job.at("kind") == "encode" ? "while encoding, " + warning.get<std::string>()
                                            : warning.get<std::string>()];
    }
    encodes = encodes || job.at("kind") == "encode";
    hashes = hashes || job.at("settings").at("encoder.name") == ngrams_encoder;
  }
  for (const auto& [warning, count] : warnings) {
    notes.push_back(fmt::format("in {}, {}", count_of(count, "job"), warning));
  }
  if (encodes) {
    notes.emplace_back(
        "EmotionIC's seeds share one set of features, so the deviation leaves out the encoder's");
  }
  if (hashes) {
    notes.emplace_back("the ngrams encoder is for quick trials, not for a paper's results");
  }
  return notes;
}

Response get_report(const Call& call) {
  Transaction transaction = call.services.database.begin();
  return {make_report(transaction, find_sweep(call, transaction, call.subject))};
}

}  // namespace

Json make_report(Transaction& transaction, SweepId id) {
  const Json sweep = transaction.one("sweep", id);
  const std::vector<Json> jobs = transaction.rows("jobs", id, "succeeded", nullptr);
  const Objective objective = sweep.at("objective");
  // An encode job belongs to no variant, and so to no row.
  Json report{
      {"sweep", id},
      {"metric", reported_metric(objective)},
      {"rows", compare_variants(sweep.at("variants"), {jobs.begin(), jobs.end()}, objective)},
      {"notes", notes_on(sweep, jobs)}};
  for (const char* key :
       {"name", "dataset", "state", "objective", "device", "precision", "ranks"}) {
    report[key] = sweep.at(key);
  }
  return report;
}

Handlers report_handlers() {
  return {{"get_report", get_report}};
}

}  // namespace emosweep
