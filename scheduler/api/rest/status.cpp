// For probes and for `emosweep doctor`.

#include <ctime>

#include "common/job/build.h"
#include "scheduler/api/rest/handlers.h"

namespace emosweep {
namespace {

Response get_health(const Call& call) {
  return {Json{{"ready", call.services.database.read().one("ping")}}};
}

Response get_liveness(const Call& /*call*/) {
  return {Json{{"alive", true}}};
}

Json present_workers(const Call& call) {
  std::map<std::int64_t, Json> beacons;
  for (const Json& row : call.services.database.read().rows("beacons")) {
    beacons[row.at("id")] = row.at("beacon");
  }
  Json present = Json::array();
  for (const Json& worker : describe_workers(call)) {
    if (worker.at("state") != "away") {
      present.push_back({{"id", worker.at("id")},
                         {"name", worker.at("name")},
                         {"state", worker.at("state")},
                         {"beacon", beacons[worker.at("id")]}});
    }
  }
  return present;
}

Response get_status(const Call& call) {
  const Services& services = call.services;
  const Listening& listening = services.listening;
  const Json facts = services.database.read().one("server_facts");
  const Json database = services.database.read().one("database_facts");
  const std::filesystem::space_info disk = services.files.disk();
  Json admin;
  if (call.caller.role == Role::admin) {
    admin = {{"has_sweeps", facts.at("has_sweeps")}, {"lost_files", services.files.lost_files()}};
  }
  return {Json{{"protocol", protocol_version},
               {"build", build_id()},
               {"time", std::time(nullptr)},
               {"url", services.url},
               {"is_loopback", listening.is_loopback},
               {"certificate_expires_at", listening.certificate_expires_at},
               {"link",
                {{"address", call.request.is_from_loopback ? services.address : std::nullopt},
                 {"port", listening.worker_port},
                 {"is_fixed", listening.is_worker_port_fixed}}},
               {"database", database},
               {"disk", {{"bytes", disk.capacity}, {"free_bytes", disk.available}}},
               {"backed_up_at", facts.at("backed_up_at")},
               {"admin", admin},
               {"workers", present_workers(call)}}};
}

}  // namespace

Handlers status_handlers() {
  return {{"get_health", get_health}, {"get_liveness", get_liveness}, {"get_status", get_status}};
}

}  // namespace emosweep
