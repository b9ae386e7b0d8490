#include "common/base/words.h"
#include "scheduler/api/call.h"

namespace emosweep {
namespace {

// Makes the change, if the caller may, and answers with the sweep as it then is.
Json change_sweep(const Call& call, const std::function<void(SweepId)>& change) {
  Transaction transaction = call.services.database.begin();
  const SweepId id = find_sweep_to_change(call, transaction);
  change(id);
  return transaction.one("sweep", id);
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
  if (const Json sweep = transaction.one("sweep", id); !call.caller.may_change(sweep)) {
    throw HttpError(403, "sweep {} is {}'s, and only its owner or an admin changes it", id,
                    sweep.at("owner").get<std::string>());
  }
  return id;
}

Handlers sweep_handlers() {
  return {{"list_sweeps", list_sweeps},   {"get_sweep", get_sweep},
          {"cancel_sweep", cancel_sweep}, {"pause_sweep", pause_sweep},
          {"resume_sweep", resume_sweep}, {"retry_sweep", retry_sweep}};
}

}  // namespace emosweep
