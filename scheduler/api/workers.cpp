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

}  // namespace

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
  return {Json(call.services.control.join(request))};
}

}  // namespace emosweep
