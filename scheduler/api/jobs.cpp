#include <span>

#include "common/base/file.h"
#include "common/base/words.h"
#include "common/metrics/scores.h"
#include "scheduler/api/call.h"
#include "scheduler/core/records.h"

namespace emosweep {
namespace {

constexpr std::int64_t log_page_lines = 10'000;

Json ask_of_subject(std::string_view statement, const Call& call) {
  Transaction transaction = call.services.database.begin();
  return ask_of_job(call, transaction, statement, call.subject);
}

// Why a job waits changes with every event, so it is worked out when somebody asks.
void explain_waiting(Control& control, std::span<Json> jobs) {
  std::vector<JobId> queued;
  for (const Json& job : jobs) {
    if (job.at("state") == "queued") {
      queued.push_back(job.at("id").get<JobId>());
    }
  }
  if (queued.empty()) {
    return;
  }
  const std::vector<Wait> waits = control.why_waiting(queued);
  for (auto wait = waits.begin(); Json& job : jobs) {
    if (job.at("state") == "queued") {
      job["reason"] = wait->reason.empty() ? "it has just left the queue" : wait->reason;
      ++wait;
    }
  }
}

Response list_jobs(const Call& call) {
  const auto sweep = call.text("sweep");
  const auto named = call.text("state");
  const auto state = named ? std::optional(parse_enum<JobState>(*named)) : std::nullopt;
  Transaction transaction = call.services.database.begin();
  std::vector<Json> jobs =
      sweep ? transaction.rows("jobs", find_sweep(call, transaction, *sweep), state,
                               call.count("limit"))
            : transaction.rows("all_jobs", state, call.count("limit"), call.caller.user);
  explain_waiting(call.services.control, jobs);
  return {Json(std::move(jobs))};
}

Response get_job(const Call& call) {
  Json job = ask_of_subject("job", call);
  explain_waiting(call.services.control, {&job, 1});
  return {std::move(job)};
}

Response get_assignment(const Call& call) {
  Transaction transaction = call.services.database.begin();
  ask_of_job(call, transaction, "job_state", call.subject);
  return {transaction.one("job_assignment", call.subject, call.count("attempt"))};
}

Response get_log(const Call& call) {
  Transaction transaction = call.services.database.begin();
  // The state is read first, so that the log of a job that has ended is whole.
  const Json state = ask_of_job(call, transaction, "job_state", call.subject);
  const auto tail = call.count("tail");
  const std::vector<Json> lines =
      tail ? transaction.rows("log_tail", call.subject, std::min(*tail, log_page_lines))
           : transaction.rows("log_after", call.subject, call.count("attempt").value_or(0),
                              call.count("after").value_or(0), log_page_lines);
  return {Json{{"state", state}, {"lines", lines}}};
}

Response get_curves(const Call& call) {
  Transaction transaction = call.services.database.begin();
  ask_of_job(call, transaction, "job_state", call.subject);
  return {transaction.one("job_curves", call.subject)};
}

Response get_predictions(const Call& call) {
  const std::string split = call.text("split").value_or("test");
  if (split != "test" && split != "validation") {
    throw InputError("a job has no predictions for {}; {}", quote(split),
                     suggest(split, {"validation", "test"}));
  }
  const Json job = ask_of_subject("job", call);
  if (!job.at("outputs").contains(file_name::predictions)) {
    throw HttpError(
        409,
        "only a job that has trained and succeeded has predictions; job {} is of kind {} "
        "and {}",
        call.subject, job.at("kind").get<std::string>(), job.at("state").get<std::string>());
  }
  const auto stored = [&](const char* side, const char* name) {
    const auto digest = job.at(side).at(name).get<Digest>();
    if (!call.services.files.has(digest)) {
      throw HttpError(410,
                      "the dataset of job {} has been removed; add it again to list predictions",
                      call.subject);
    }
    return read_file(call.services.files.path(digest));
  };
  const Dataset dataset = parse_dataset(stored("inputs", file_name::dataset));
  const Predictions predicted = parse_json(stored("outputs", file_name::predictions)).at(split);
  return {list_predictions(dataset, parse_enum<Split>(split), predicted)};
}

}  // namespace

JobId find_job(const Call& call, Transaction& transaction, const std::string& id) {
  const auto number = parse_number<std::int64_t>(id);
  if (!transaction.find("job_is_visible", number, call.caller.user)) {
    throw HttpError(404, "there is no job {}; a job goes by its id, which `emosweep jobs` lists",
                    quote(id));
  }
  return {number.value()};
}

Json ask_of_job(const Call& call, Transaction& transaction, std::string_view statement,
                const std::string& id) {
  return transaction.one(statement, find_job(call, transaction, id));
}

Handlers job_handlers() {
  return {{"list_jobs", list_jobs},           {"get_job", get_job},
          {"get_assignment", get_assignment}, {"get_log", get_log},
          {"get_curves", get_curves},         {"get_predictions", get_predictions}};
}

}  // namespace emosweep
