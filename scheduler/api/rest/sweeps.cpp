#include "common/base/words.h"
#include "scheduler/api/rest/annotations.h"
#include "scheduler/api/rest/filter.h"
#include "scheduler/api/rest/handlers.h"

namespace emosweep {
namespace {

Json read_sweep(Transaction& transaction, SweepId id, std::string_view statement = "sweep") {
  const auto sweep = transaction.find(statement, id);
  if (!sweep) {
    throw HttpError(404, "sweep {} has just been deleted", id);
  }
  return *sweep;
}

// Makes the change, if the caller may, and answers with the sweep as it then is.
Json change_sweep(const Call& call, const std::function<void(SweepId)>& change) {
  Transaction transaction = call.services.database.begin();
  const SweepId id = find_sweep_to_change(call, transaction);
  if (read_sweep(transaction, id, "sweep_brief").at("method") == "logged") {
    throw HttpError(409, "sweep {} gathers runs that were logged, and are not run here", id);
  }
  change(id);
  return read_sweep(transaction, id);
}

// A logged run whose client has died never ends, and nothing here can end it.
void require_ended(const Json& sweep) {
  if (sweep.at("ended_at").is_null() && sweep.at("method") != "logged") {
    throw HttpError(409, "sweep {} has not ended; cancel it first", dump_json(sweep.at("id")));
  }
}

Json find_deletable(Transaction& transaction, SweepId id) {
  Json sweep = read_sweep(transaction, id);
  require_ended(sweep);
  if (const auto job = transaction.find("starred_job", id)) {
    throw HttpError(409, "job {} of sweep {} is starred; take its star off first", dump_json(*job),
                    id);
  }
  return sweep;
}

Response list_sweeps(const Call& call) {
  Json filter = read_filter(call, {"project", "dataset", "owner", "q"});
  if (call.text("active")) {
    filter["active"] = call.flag("active");
  }
  if (call.flag("archived")) {
    filter["archived"] = true;
  }
  return {Json(call.services.database.read().rows("sweeps", call.caller.user, filter,
                                                  call.count("limit"), call.count("offset")))};
}

Response get_sweep(const Call& call) {
  Transaction transaction = call.services.database.begin();
  return {read_sweep(transaction, find_sweep(call, transaction, call.subject))};
}

Response annotate_sweep(const Call& call) {
  const auto annotation = call.body<Annotation>();
  Transaction transaction = call.services.database.begin();
  const SweepId id = annotation.archived ? find_sweep_to_change(call, transaction)
                                         : find_sweep(call, transaction, call.subject);
  if (annotation.archived == true) {
    require_ended(read_sweep(transaction, id));
  }
  annotation.store(transaction, id);
  Json sweep = read_sweep(transaction, id);
  transaction.commit();
  return {std::move(sweep)};
}

Response delete_sweep(const Call& call) {
  Transaction transaction = call.services.database.begin();
  const SweepId id = find_sweep_to_change(call, transaction);
  Json sweep = find_deletable(transaction, id);
  std::vector<Json> jobs;
  call.services.control.change_store([&](Transaction& locked) {
    locked.rows("logging_hold_off", id);
    locked.rows("attempts_hold");
    find_deletable(locked, id);  // It may have been extended meanwhile.
    locked.rows("results_bequeath", id);
    jobs = locked.rows("sweep_delete", id);
  });
  // These may be most of the work, and nothing can reach them now, so the core need not wait.
  transaction.rows("streams_delete", jobs);
  transaction.commit();
  call.services.files.clean_up();
  return {std::move(sweep)};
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

SweepId find_sweep_to_change(const Call& call, Transaction& transaction) {
  const SweepId id = find_sweep(call, transaction, call.subject);
  if (const Json sweep = read_sweep(transaction, id, "sweep_brief");
      !call.caller.may_change(sweep)) {
    throw HttpError(403, "sweep {} is {}'s, and only its owner or an admin changes it", id,
                    sweep.at("owner").get<std::string>());
  }
  return id;
}

Handlers sweep_handlers() {
  return {{"list_sweeps", list_sweeps},       {"get_sweep", get_sweep},
          {"annotate_sweep", annotate_sweep}, {"delete_sweep", delete_sweep},
          {"cancel_sweep", cancel_sweep},     {"pause_sweep", pause_sweep},
          {"resume_sweep", resume_sweep},     {"retry_sweep", retry_sweep}};
}

}  // namespace emosweep
