#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <tuple>

#include "scheduler/core/events.h"
#include "scheduler/core/fleet.h"
#include "scheduler/core/job_queue.h"

namespace emosweep {

// Decides who runs what. It does no I/O and reads no clock. It assumes that each decision is
// committed; if one may not have been, make a new Cluster from what is stored.
class Cluster {
 public:
  // A worker that is not heard for `lease` loses its jobs. Back-offs are in proportion to it.
  Cluster(const Snapshot& snapshot, Duration lease, Time now);

  Decision handle(const Event& event, Time now);
  // Looks for jobs to start only once, after the last of them.
  Decision handle(std::span<const TimedEvent> events);

  // For each job. The reason is empty unless it is queued.
  std::vector<Wait> why_waiting(const std::vector<JobId>& jobs) const;
  Demand demand_of(SweepId id) const;
  // Such as "ready" or "drained".
  std::string state_of(WorkerId worker) const;

 private:
  bool take_in(const Event& event, Time now);
  Decision conclude(bool may_start);
  Wait explain_wait(const JobQueue::Entry& entry, const Wait& shortage) const;

  // Each returns whether some job may now be able to start.
  bool on(const SweepQueued& event, Time now);
  bool on(const SweepCancelled& event, Time now);
  bool on(const JobsStopped& event, Time now);
  bool on(const SweepPaused& event, Time now);
  bool on(const FeaturesListed& event, Time now);
  bool on(const WorkerDrained& event, Time now);
  bool on(const WorkerJoined& event, Time now);
  bool on(const HeartbeatHeard& event, Time now);
  bool on(const AttemptEnded& event, Time now);
  bool on(const TimePassed& event, Time now);

  void lose(WorkerId id, const std::string& reason);
  void withdraw(JobId job, std::optional<WorkerId> released = {});
  void ask_to_yield(JobId job);
  void yield_where_unwanted();

  // endings.cpp
  void recover(const AttemptEnded& failure, Time now);
  void requeue(JobId job, const std::string& reason, JobQueue::Status status,
               std::optional<Cause> cause = {});
  void end(const Job& job, JobState state, const std::string& reason);
  void stop(const std::vector<JobId>& jobs, JobState state, const std::string& reason);
  void reuse_results(SweepId id, const std::vector<JobId>& jobs);
  void count_failure(SweepId sweep, const std::string& reason);

  // dispatch.cpp
  struct Round;
  using Turn = std::tuple<int, int, std::int64_t, SweepId>;
  void dispatch();
  Turn turn_of(SweepId id, Round& round);
  bool advance(SweepId id, Round& round);
  bool pin(SweepId id);
  bool share_features(const Job& job);
  void start(const Job& job, const std::vector<Room>& rooms, Round& round);
  bool make_room(const Job& job, bool spans, Round& round);
  std::vector<JobId> list_victims(const Job& job, const Round& round) const;

  const JobQueue::Running& run_of(JobId job) const;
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
  std::int64_t starts_ = 0;
  std::map<UserId, std::int64_t> last_served_;  // By `starts_`.
  // For sweeps with no success yet: the last reason that a job failed for, and how many in a row.
  std::map<SweepId, std::pair<std::string, int>> failing_;

  // Of the events in hand.
  std::vector<Change> changes_;
  std::set<WorkerId> commanded_;
};

}  // namespace emosweep
