#pragma once

#include <thread>
#include <utility>

#include "scheduler/daemon/decider.h"
#include "scheduler/daemon/mailbox.h"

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
  std::optional<AttemptEnded> take_in(WorkerId worker, Report report);

  SchedulerSocket& socket_;
  Decider& decider_;
  Database& database_;
  const Depot& files_;
  Mailbox<TimedEvent> events_;
  Mailbox<std::pair<WorkerId, Report>> reports_;
  std::jthread listener_;
  std::jthread deciding_;
  std::jthread ingesting_;
};

}  // namespace emosweep
