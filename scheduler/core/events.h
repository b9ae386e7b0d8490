#pragma once

#include <string>
#include <variant>
#include <vector>

#include "common/job/events.h"
#include "scheduler/core/records.h"

// What goes into the core, and what comes out.

namespace emosweep {

// Also when it gains jobs, or its failed ones are queued again.
struct SweepQueued {
  Sweep sweep;
  std::vector<Job> jobs;  // In the order of their ids.
};

struct SweepCancelled {
  SweepId sweep;
};

// By their sweep's search. Those that have ended stay as they are.
struct JobsStopped {
  std::vector<JobId> jobs;
  JobState state = JobState::pruned;
  std::string reason;
};

// Without a reason it resumes.
struct SweepPaused {
  SweepId sweep;
  std::optional<std::string> reason;
};

// All that are stored, once some may have been deleted.
struct FeaturesListed {
  std::vector<Snapshot::Features> features;
};

struct WorkerDrained {
  WorkerId worker;
  bool is_drained = true;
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
  Cause cause = Cause::job;  // If it failed.
  bool has_advanced = false;
};

// Several times a lease.
struct TimePassed {};

using Event = std::variant<SweepQueued, SweepCancelled, JobsStopped, SweepPaused, FeaturesListed,
                           WorkerDrained, WorkerJoined, HeartbeatHeard, AttemptEnded, TimePassed>;

struct TimedEvent {
  Event event;
  Time time;  // When it happened, which may be well before it is handled.
};

struct PinSweep {
  SweepId sweep;
  Device device;
  Precision precision;
};

struct StartAttempt {
  std::vector<Share> shares;  // In the order of their ranks.
};

// The attempt's processes on that worker are gone, and only its files are still on their way.
struct VacateSlots {
  WorkerId worker;
  Attempt attempt;
};

struct PauseSweep {
  SweepId sweep;
  std::optional<std::string> reason;
};

// So that its search adds no more jobs.
struct CancelSweep {
  SweepId sweep;
};

struct DrainWorker {
  WorkerId worker;
  bool is_drained;
};

struct RequeueJob {
  Attempt lost;
  std::string reason;
  Setbacks setbacks;
  std::optional<Cause> cause;  // Empty if its worker was lost.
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

// Ends train jobs with copies of their twins' results.
struct ReuseResults {
  struct Pair {
    JobId job;
    JobId from;
  };
  std::vector<Pair> pairs;
};

using Change = std::variant<PinSweep, PauseSweep, CancelSweep, DrainWorker, StartAttempt,
                            VacateSlots, RequeueJob, EndJobs, ReuseFeatures, ReuseResults>;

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
