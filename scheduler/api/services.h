#pragma once

#include <filesystem>
#include <functional>
#include <stop_token>
#include <string>
#include <vector>

#include "common/files/digest.h"
#include "common/protocol/messages.h"
#include "scheduler/core/events.h"
#include "scheduler/store/depot.h"
#include "scheduler/store/new_sweep.h"

namespace emosweep {

// What the API asks of the running scheduler, from any thread. A call that returns is committed.
class Control {
 public:
  virtual ~Control() = default;

  virtual SweepId submit(const NewSweep& sweep) = 0;
  // Returns false, and changes nothing, if the sweep has changed since the amendment's version.
  virtual bool amend(const Amendment& amendment) = 0;
  // Such as SweepCancelled, SweepPaused and WorkerDrained.
  virtual void tell(const Event& event) = 0;
  // Returns how many failed jobs are queued again.
  virtual int retry(SweepId sweep) = 0;
  // For deleting sweeps that have ended: commits what `change` does while nothing is being decided,
  // and tells the core which features are left.
  virtual void change_store(const std::function<void(Transaction&)>& change) = 0;
  // With its features. Returns the files that nothing needs any more. Throws InputError if a sweep
  // on it has not ended.
  virtual std::vector<Digest> remove_dataset(const std::string& name) = 0;
  virtual Welcome join(const JoinRequest& request, TokenId token) = 0;
  // It loses its jobs when its lease runs out.
  virtual void expel(WorkerId worker) = 0;
  virtual std::vector<std::string> states_of(const std::vector<WorkerId>& workers) = 0;
  virtual std::vector<Demand> demands_of(const std::vector<SweepId>& sweeps) = 0;
  // A reason for each job; empty for one that is not queued.
  virtual std::vector<Wait> why_waiting(const std::vector<JobId>& jobs) = 0;
};

// How the scheduler can be reached.
struct Listening {
  bool is_loopback = true;
  int worker_port = 0;
  bool is_worker_port_fixed = false;
  std::optional<std::int64_t> certificate_expires_at;  // In Unix seconds, if it serves TLS.
};

struct Services {
  Database& database;
  Depot& files;
  std::string url;                     // As users reach it.
  std::optional<std::string> address;  // The one that it listens on, unless that is all.
  Control& control;
  std::stop_token stop;  // Ends downloads when the scheduler shuts down.
  Listening listening;
};

}  // namespace emosweep
