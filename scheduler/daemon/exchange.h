#pragma once

#include <span>
#include <thread>

#include "scheduler/daemon/decider.h"
#include "scheduler/daemon/mailbox.h"
#include "scheduler/store/worker_reports.h"

namespace emosweep {

// Takes in what workers send, until it is destroyed. The thread that hears heartbeats and keeps
// time never waits for PostgreSQL, so a slow database costs no worker its lease.
class Exchange {
 public:
  Exchange(SchedulerSocket& socket, Decider& decider, Database& database, const Depot& files);

 private:
  void listen(const std::stop_token& stop);
  void decide(const std::stop_token& stop);
  void ingest(const std::stop_token& stop);
  void take_in(std::span<WorkerReport> batch);
  void check_files(Report& report) const;
  void store(std::span<WorkerReport> batch);

  SchedulerSocket& socket_;
  Decider& decider_;
  Database& database_;
  const Depot& files_;
  Mailbox<TimedEvent> events_;
  Mailbox<WorkerReport> reports_;
  std::jthread listener_;
  std::jthread deciding_;
  std::jthread ingesting_;
};

}  // namespace emosweep
