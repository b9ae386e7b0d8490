#pragma once

#include <map>
#include <set>
#include <string>

#include "scheduler/core/events.h"
#include "scheduler/core/fleet.h"
#include "scheduler/core/job_queue.h"

namespace emosweep {

// Decides who runs what. It does no I/O and reads no clock. It assumes that each decision is
// committed; if one may not have been, make a new Cluster from what is stored.
class Cluster {
 public:
  // A worker that is not heard for `lease` loses its jobs.
  Cluster(const Snapshot& snapshot, Duration lease, Time now);

  Decision handle(const Event& event, Time now);

  // The reason is empty unless the job is queued.
  Wait why_waiting(JobId job) const;

 private:
  // Each returns whether some job may now be able to start.
  bool on(const SweepQueued& event, Time now);
  bool on(const SweepCancelled& event, Time now);
  bool on(const WorkerJoined& event, Time now);
  bool on(const HeartbeatHeard& event, Time now);
  bool on(const AttemptEnded& event, Time now);
  bool on(const TimePassed& event, Time now);

  void lose(WorkerId id, const std::string& reason);
  void end(const Job& job, JobState state, const std::string& reason);

  void dispatch();
  bool pin(SweepId id);
  bool share_features(const Job& job);
  bool place(const Job& job, std::set<WorkerId>& reserved);

  FeaturesKey features_key(const Job& job) const;
  // For a change of orders, which the worker will be sent.
  Worker& command(WorkerId id);

  Duration lease_;
  Time last_tick_;
  std::int64_t first_version_;
  JobQueue queue_;
  Fleet fleet_;
  // The job that made each set of features, or that last began to.
  std::map<FeaturesKey, JobId> encoded_;
  std::map<FeaturesKey, JobId> encoding_;

  // Of the event in hand.
  std::vector<Change> changes_;
  std::set<WorkerId> commanded_;
};

}  // namespace emosweep
