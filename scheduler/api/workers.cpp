#include "common/base/words.h"
#include "common/protocol/sockets.h"
#include "scheduler/api/call.h"

namespace emosweep {
namespace {

struct Greeting {
  int protocol = 0;
};

void from_json(const Json& json, Greeting& greeting) {
  json.at("protocol").get_to(greeting.protocol);
}

std::vector<Json> describe_workers(const Call& call) {
  std::vector<Json> workers = call.services.database.begin().rows("workers");
  for (Json& worker : workers) {
    worker["state"] = call.services.control.state_of(worker.at("id").get<WorkerId>());
  }
  return workers;
}

// By its id, or by a name that only it has.
Json find_worker(const Call& call) {
  std::vector<std::string> names;
  std::vector<Json> named;
  for (const Json& worker : describe_workers(call)) {
    if (dump_json(worker.at("id")) == call.subject) {
      return worker;
    }
    if (names.emplace_back(worker.at("name")) == call.subject) {
      named.push_back(worker);
    }
  }
  if (named.empty()) {
    throw HttpError(404, "there is no worker {}; {}", quote(call.subject),
                    suggest(call.subject, names));
  }
  if (named.size() > 1) {
    throw InputError("{} workers are called {}; give its id, which `emosweep workers` lists",
                     named.size(), quote(call.subject));
  }
  return named.front();
}

Response join_worker(const Call& call) {
  // First, since the rest of another version's request may not be readable.
  if (const int version = call.body<Greeting>().protocol; version != protocol_version) {
    throw InputError("the worker speaks protocol {} and the scheduler {}; run one release on both",
                     version, protocol_version);
  }
  const auto request = call.body<JoinRequest>();
  check_name(request.name);
  check_public_key(request.public_key);
  const Capacity& capacity = request.capacity;
  if (capacity.units < 1 || capacity.slots < capacity.units || capacity.slots > max_slots) {
    throw InputError("a worker has 1 to {} slots on as many units or fewer, not {} on {}",
                     max_slots, capacity.slots, capacity.units);
  }
  Welcome welcome = call.services.control.join(request, call.caller.token);
  // It may have come by the plain port on loopback, where the workers' socket need not be.
  welcome.address = call.request.is_from_loopback ? call.services.address : std::nullopt;
  return {Json(welcome)};
}

Response list_workers(const Call& call) {
  return {Json(describe_workers(call))};
}

Response drain_worker(const Call& call) {
  const WorkerId id = find_worker(call).at("id").get<WorkerId>();
  call.services.control.tell(WorkerDrained{id, !call.flag("undo")});
  return {find_worker(call)};
}

}  // namespace

Handlers worker_handlers() {
  return {
      {"join_worker", join_worker}, {"list_workers", list_workers}, {"drain_worker", drain_worker}};
}

}  // namespace emosweep
