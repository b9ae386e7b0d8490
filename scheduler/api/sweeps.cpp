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

// Makes the change, if the caller may, and answers with the sweep as it then is.
Json change_sweep(const Call& call, const std::function<void(SweepId)>& change) {
  Transaction transaction = call.services.database.begin();
  const SweepId id = find_sweep(call, transaction, call.subject);
  if (const Json sweep = transaction.one("sweep", id); !call.caller.may_change(sweep)) {
    throw HttpError(403, "sweep {} is {}'s, and only its owner or an admin changes it", id,
                    sweep.at("owner").get<std::string>());
  }
  change(id);
  return transaction.one("sweep", id);
}

}  // namespace

SweepId find_sweep(const Call& call, Transaction& transaction, const std::string& id_or_name) {
  if (const auto id = transaction.find("sweep_id", parse_number<std::int64_t>(id_or_name),
                                       id_or_name, call.caller.user)) {
    return id->get<SweepId>();
  }
  const std::vector<Json> names = transaction.rows("sweep_names", call.caller.user);
  throw HttpError(404, "there is no sweep {}; {}", quote(id_or_name),
                  suggest(id_or_name, {names.begin(), names.end()}));
}

Response list_sweeps(const Call& call) {
  return {Json(call.services.database.begin().rows("sweeps", call.caller.user))};
}

Response get_sweep(const Call& call) {
  Transaction transaction = call.services.database.begin();
  return {transaction.one("sweep", find_sweep(call, transaction, call.subject))};
}

Response cancel_sweep(const Call& call) {
  return {change_sweep(call, [&](SweepId id) { call.services.control.tell(SweepCancelled{id}); })};
}

Response pause_sweep(const Call& call) {
  const std::string reason = call.caller.name + " paused it";
  return {
      change_sweep(call, [&](SweepId id) { call.services.control.tell(SweepPaused{id, reason}); })};
}

Response resume_sweep(const Call& call) {
  return {change_sweep(call, [&](SweepId id) { call.services.control.tell(SweepPaused{id}); })};
}

Response retry_sweep(const Call& call) {
  int retried = 0;
  Json sweep = change_sweep(call, [&](SweepId id) { retried = call.services.control.retry(id); });
  sweep["retried"] = retried;
  return {std::move(sweep)};
}

Response get_report(const Call& call) {
  Transaction transaction = call.services.database.begin();
  return {make_report(transaction, find_sweep(call, transaction, call.subject))};
}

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

}  // namespace emosweep
