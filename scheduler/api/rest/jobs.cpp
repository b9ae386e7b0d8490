#include <algorithm>
#include <span>

#include "common/base/words.h"
#include "scheduler/api/rest/annotations.h"
#include "scheduler/api/rest/filter.h"
#include "scheduler/api/rest/handlers.h"
#include "scheduler/core/records.h"
#include "scheduler/store/array_text.h"

namespace emosweep {
namespace {

constexpr std::int64_t log_page_lines = 10'000;
constexpr std::size_t jobs_at_a_time = 1000;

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
  Json filter = read_filter(call, {"config"});
  if (const auto state = call.text("state")) {
    filter["state"] = parse_enum<JobState>(*state);
  }
  Transaction transaction = call.services.database.begin();
  if (const auto sweep = call.text("sweep")) {
    filter["sweep"] = find_sweep(call, transaction, *sweep);
  }
  transaction.rows("plan_afresh");
  const std::vector<Json> ids = transaction.rows("job_page", call.caller.user, filter,
                                                 call.count("limit"), call.count("offset"));
  ArrayText listing;
  for (std::span rest = ids; !rest.empty();) {
    const std::span some = rest.first(std::min(rest.size(), jobs_at_a_time));
    rest = rest.subspan(some.size());
    std::vector<Json> jobs =
        transaction.rows("jobs_described", some, call.text("state"), call.caller.user);
    explain_waiting(call.services.control, jobs);
    for (const Json& job : jobs) {
      listing.add(job);
    }
  }
  return text_response(std::move(listing).finish(), "application/json");
}

Response get_job(const Call& call) {
  Transaction transaction = call.services.database.begin();
  Json job = ask_of_job(call, transaction, "job", call.subject);
  explain_waiting(call.services.control, {&job, 1});
  return {std::move(job)};
}

Response annotate_job(const Call& call) {
  Transaction transaction = call.services.database.begin();
  call.body<Annotation>().store(transaction, find_job(call, transaction, call.subject));
  transaction.commit();
  return get_job(call);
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
  return {{"list_jobs", list_jobs},
          {"get_job", get_job},
          {"annotate_job", annotate_job},
          {"get_log", get_log}};
}

}  // namespace emosweep
