// /metrics. No label names a user, a project, a sweep or a worker.

#include <fstream>

#include <unistd.h>

#include "common/job/build.h"
#include "common/job/worker_state.h"
#include "common/telemetry/meters.h"
#include "scheduler/api/rest/handlers.h"

namespace emosweep {
namespace {

Gauge single(const char* name, const char* help, double value) {
  return {name, help, {{{}, value}}};
}

// With a 0 for each pair of values, so that no series comes and goes.
Gauge zeros(const char* name, const char* help, const char* label, const auto& values,
            const auto& states) {
  Gauge gauge{name, help};
  for (const std::string_view value : values) {
    for (const std::string_view state : states) {
      gauge.values[{{label, std::string(value)}, {"state", std::string(state)}}] = 0;
    }
  }
  return gauge;
}

void measure_jobs(const Call& call, std::vector<Gauge>& gauges) {
  Transaction transaction = call.services.database.read();
  Gauge jobs = zeros("emosweep_jobs", "Jobs, by kind and state.", "kind",
                     std::array{"encode", "train"}, names_of(JobState{}));
  for (const Json& row : transaction.rows("jobs_by_state", call.caller.user)) {
    jobs.values[{{"kind", row.at("kind")}, {"state", row.at("state")}}] = row.at("jobs");
  }
  gauges.push_back(std::move(jobs));
  gauges.push_back(single("emosweep_queue_depth", "Queued jobs whose sweep is not paused.",
                          transaction.one("queue_depth", call.caller.user)));
}

void measure_workers(const Call& call, std::vector<Gauge>& gauges) {
  Gauge workers = zeros("emosweep_workers", "Workers, by device and state.", "device",
                        names_of(Device{}), names_of(Availability{}));
  Gauge slots = zeros("emosweep_slots", "Slots that are busy, or free on a ready worker.", "device",
                      names_of(Device{}), std::array{"busy", "free"});
  for (const Json& worker : describe_workers(call)) {
    const auto labels = [&](const std::string& state) {
      return Gauge::Labels{{"device", worker.at("device")}, {"state", state}};
    };
    const Availability state = WorkerState::parse(worker.at("state")).availability;
    const int busy = worker.at("busy_slots");
    ++workers.values[labels(std::string(name_of(state)))];
    slots.values[labels("busy")] += busy;
    slots.values[labels("free")] +=
        state == Availability::ready ? worker.at("slots").get<int>() - busy : 0;
  }
  gauges.insert(gauges.end(), {std::move(workers), std::move(slots)});
}

void measure_storage(const Services& services, std::vector<Gauge>& gauges) {
  const Depot::Usage usage = services.files.usage();
  const std::filesystem::space_info disk = services.files.disk();
  const Json facts = services.database.read().one("server_facts");
  const Json& backed_up_at = facts.at("backed_up_at");
  gauges.insert(
      gauges.end(),
      {single("emosweep_store_files", "Files in the store.", usage.files),
       single("emosweep_store_bytes", "Their size.", usage.bytes),
       single("emosweep_disk_size_bytes", "The size of the store's disk.", disk.capacity),
       single("emosweep_disk_free_bytes", "What is left of it.", disk.available),
       single("emosweep_database_bytes", "The size of the database.", facts.at("database_bytes")),
       single("emosweep_last_backup_timestamp_seconds", "When the last backup was taken, or 0.",
              backed_up_at.is_null() ? 0 : backed_up_at.get<double>())});
}

void measure_process(const Services& services, std::vector<Gauge>& gauges) {
  double pages = 0;
  double resident_pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> resident_pages;
  gauges.push_back(single("process_resident_memory_bytes", "The scheduler's memory.",
                          resident_pages * sysconf(_SC_PAGESIZE)));
  gauges.push_back(
      {"emosweep_build_info", "Always 1.", {{{{"build", std::string(build_id())}}, 1}}});
  if (const auto expiry = services.listening.certificate_expires_at) {
    gauges.push_back(single("emosweep_certificate_expiry_timestamp_seconds",
                            "When the API's certificate expires.", *expiry));
  }
}

Response get_metrics(const Call& call) {
  std::vector<Gauge> gauges;
  measure_jobs(call, gauges);
  measure_workers(call, gauges);
  measure_storage(call.services, gauges);
  measure_process(call.services, gauges);
  return text_response(prometheus_text(gauges), "text/plain; version=0.0.4; charset=utf-8");
}

}  // namespace

Handlers metrics_handlers() {
  return {{"get_metrics", get_metrics}};
}

}  // namespace emosweep
