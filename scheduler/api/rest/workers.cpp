#include <algorithm>
#include <cmath>

#include "common/base/words.h"
#include "common/protocol/sockets.h"
#include "scheduler/api/rest/handlers.h"

namespace emosweep {
namespace {

struct Greeting {
  int protocol = 0;
};

void from_json(const Json& json, Greeting& greeting) {
  json.at("protocol").get_to(greeting.protocol);
}

template <typename T>
std::vector<T> column_of(const std::vector<Json>& rows, const char* key) {
  std::vector<T> column(rows.size());
  std::ranges::transform(rows, column.begin(),
                         [&](const Json& row) { return row.at(key).get<T>(); });
  return column;
}

// Slots on one card share its memory, and on a CPU all slots share the machine's.
Json describe_use(const Capacity& capacity, const std::vector<Placement>& placements) {
  struct Use {
    int slots = 0;
    int busy_slots = 0;
    double reserved_mib = 0;
  };
  std::vector<Use> uses(capacity.device == Device::gpu ? capacity.units : 1);
  for (int slot = 0; slot < capacity.slots; ++slot) {
    ++uses[slot % uses.size()].slots;
  }
  for (const Placement& placement : placements) {
    for (const int slot : placement.slots) {
      Use& use = uses[slot % uses.size()];
      ++use.busy_slots;
      use.reserved_mib += static_cast<double>(placement.memory_mib) / placement.slots.size();
    }
  }
  Json described;
  for (const auto& [slots, busy_slots, reserved_mib] : uses) {
    described.push_back({{"slots", slots},
                         {"busy_slots", busy_slots},
                         {"reserved_mib", std::lround(reserved_mib)}});
  }
  return described;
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
  Transaction transaction = call.services.database.begin();
  welcome.history = transaction.one("worker_beacon", welcome.worker, request.beacon);
  transaction.commit();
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

Response get_queue(const Call& call) {
  std::vector<Json> sweeps = call.services.database.read().rows("queue", call.caller.user);
  Control& control = call.services.control;
  const std::vector<Wait> waits = control.why_waiting(column_of<JobId>(sweeps, "job"));
  const std::vector<Demand> demands = control.demands_of(column_of<SweepId>(sweeps, "sweep"));
  for (std::size_t index = 0; index < sweeps.size(); ++index) {
    const std::string& reason = waits[index].reason;
    sweeps[index]["reason"] = reason.empty() ? "it is starting" : reason;
    Json& ready = sweeps[index]["ready"] = Json::array();
    for (const auto& [memory_mib, jobs] : demands[index]) {
      ready.push_back({{"memory_mib", memory_mib}, {"jobs", jobs}});
    }
  }
  return {Json(std::move(sweeps))};
}

Response get_assignment(const Call& call) {
  Transaction transaction = call.services.database.read();
  const JobId job = find_job(call, transaction, call.subject);
  return {transaction.one("job_assignment", job, call.count("attempt"))};
}

}  // namespace

std::vector<Json> describe_workers(const Call& call) {
  std::vector<Json> workers = call.services.database.read().rows("workers", call.caller.user);
  const auto states = call.services.control.states_of(column_of<WorkerId>(workers, "id"));
  for (auto state = states.begin(); Json& worker : workers) {
    std::vector<Placement> placements;
    std::size_t busy_slots = 0;
    Json jobs = Json::array();
    for (const Json& share : worker.at("shares")) {
      const Placement& placement = placements.emplace_back(share.at("placement").get<Placement>());
      busy_slots += placement.slots.size();
      if (Json job = share.at("job"); !job.is_null()) {
        job.update({{"slots", placement.slots}, {"reserved_mib", placement.memory_mib}});
        jobs.push_back(std::move(job));
      }
    }
    worker.erase("shares");
    worker.update({{"state", *state++},
                   {"busy_slots", busy_slots},
                   {"use", describe_use(worker.get<Capacity>(), placements)},
                   {"jobs", jobs}});
  }
  std::erase_if(workers, [](const Json& worker) {
    return worker.at("temporary") == true && worker.at("state") == "away";
  });
  return workers;
}

Handlers worker_handlers() {
  return {{"join_worker", join_worker},
          {"list_workers", list_workers},
          {"drain_worker", drain_worker},
          {"get_queue", get_queue},
          {"get_assignment", get_assignment}};
}

}  // namespace emosweep
