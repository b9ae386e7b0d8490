#pragma once

#include <string>
#include <variant>
#include <vector>

#include "scheduler/core/records.h"

// What goes into the core, and what comes out.

namespace emosweep {

struct SweepQueued {
  Sweep sweep;
  std::vector<Job> jobs;  // In the order of their ids.
};

struct SweepCancelled {
  SweepId sweep;
};

struct WorkerJoined {
  KnownWorker worker;
};

struct HeartbeatHeard {
  WorkerId worker;
  Heartbeat heartbeat;
};

struct AttemptEnded {
  WorkerId worker;
  Attempt attempt;
  JobState state = JobState::succeeded;
  std::string reason;
};

// Several times a lease.
struct TimePassed {};

using Event = std::variant<SweepQueued, SweepCancelled, WorkerJoined, HeartbeatHeard, AttemptEnded,
                           TimePassed>;

struct PinSweep {
  SweepId sweep;
  Device device;
  Precision precision;
};

struct StartAttempt {
  WorkerId worker;
  Placement placement;
};

struct RequeueJob {
  Attempt lost;
  std::string reason;
};

// With their attempts, if they are running.
struct EndJobs {
  std::vector<JobId> jobs;
  JobState state;
  std::string reason;
};

// Ends an encode job with the result of another.
struct ReuseFeatures {
  JobId job;
  JobId from;
};

using Change = std::variant<PinSweep, StartAttempt, RequeueJob, EndJobs, ReuseFeatures>;

struct Message {
  WorkerId worker;
  Orders orders;
};

// The messages may be sent only once the changes are committed.
struct Decision {
  std::vector<Change> changes;
  std::vector<Message> messages;
};

}  // namespace emosweep
