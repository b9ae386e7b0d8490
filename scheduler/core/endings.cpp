// The part of Cluster that decides what becomes of a job when it ends, or its attempt does.

#include <algorithm>
#include <ranges>
#include <utility>

#include "scheduler/core/cluster.h"

namespace emosweep {
namespace {

constexpr int most_retries = 3;
constexpr int most_squeezes = 5;
constexpr int failures_before_pause = 5;

}  // namespace

bool Cluster::on(const AttemptEnded& event, Time now) {
  const auto found = fleet_.find(event.worker);
  if (found == fleet_.end() || !found->second.runs(event.attempt)) {
    return false;
  }
  const JobId job = event.attempt.job;
  withdraw(job, event.worker);
  if (event.state == JobState::failed) {
    recover(event, now);
    return true;
  }
  for (const WorkerId worker : run_of(job).workers) {
    fleet_.at(worker).note_success();
  }
  end(Job(queue_.job(job)), event.state, event.reason);
  return true;
}

bool Cluster::on(const JobsStopped& event, Time /*now*/) {
  std::set<JobId> open;
  std::set<JobId> encoders;
  for (const JobId id : event.jobs) {
    if (const JobQueue::Entry* entry = queue_.find(id)) {
      open.insert(id);
      if (const auto* blocked = std::get_if<JobQueue::Blocked>(&entry->status)) {
        encoders.insert(blocked->by);
      }
    }
  }
  stop({open.begin(), open.end()}, event.state, event.reason);
  std::erase_if(encoders, [&](JobId encoder) {
    return std::ranges::any_of(queue_.blocked_by(encoder),
                               [&](JobId other) { return queue_.job(other).needs == encoder; });
  });
  stop({encoders.begin(), encoders.end()}, JobState::cancelled, "no job needs its features");
  return true;
}

void Cluster::recover(const AttemptEnded& failure, Time now) {
  Job& job = queue_.job(failure.attempt.job);
  Setbacks& setbacks = job.setbacks;
  const std::string& reason = failure.reason;
  if (failure.has_advanced) {
    setbacks.crashes = setbacks.delays = 0;
  }
  if (failure.cause == Cause::crash || failure.cause == Cause::machine) {
    // Every user reads this, and a crash's own words may be those of a limited project.
    const std::string told =
        failure.cause == Cause::crash ? fmt::format("job {} crashed", job.id) : reason;
    fleet_.at(failure.worker).note_failure(job, told, now, 2 * lease_);
  }
  const auto rest = [&] {
    requeue(job.id, reason,
            JobQueue::Resting{now + back_off(lease_ / 3, setbacks.delays++), reason},
            failure.cause);
  };
  const auto give_up = [&](const std::string& why) {
    count_failure(job.sweep, reason);
    end(Job(job), JobState::failed, why);
  };
  switch (failure.cause) {
    case Cause::job:
      return give_up(reason);
    case Cause::yielded:
      return requeue(job.id, reason, JobQueue::Ready{}, failure.cause);
    case Cause::machine:
    case Cause::link:
      return rest();
    case Cause::crash:
      return ++setbacks.crashes > most_retries ? give_up(reason) : rest();
    case Cause::memory:
      return ++setbacks.squeeze > most_squeezes
                 ? give_up(fmt::format("{}, with the smallest micro-batches too; {}", reason,
                                       job.memory.advice))
                 : requeue(job.id, reason + "; its micro-batches are halved", JobQueue::Ready{},
                           failure.cause);
  }
}

void Cluster::requeue(JobId job, const std::string& reason, JobQueue::Status status,
                      std::optional<Cause> cause) {
  const Job& lost = queue_.job(job);
  changes_.emplace_back(RequeueJob{{job, lost.attempts}, reason, lost.setbacks, cause});
  queue_.set_status(job, std::move(status));
  // Another sweep's encode job has waited for this one only because it was running.
  for (const JobId twin : queue_.blocked_by(job)) {
    if (queue_.job(twin).encodes) {
      queue_.set_status(twin, JobQueue::Ready{});
    }
  }
}

void Cluster::end(const Job& job, JobState state, const std::string& reason) {
  if (state == JobState::succeeded && job.encodes) {
    encoded_[features_key(job)] = job.id;
  } else if (state == JobState::succeeded) {
    queue_.sweep(job.sweep).has_succeeded = true;
    failing_.erase(job.sweep);
  }
  changes_.emplace_back(EndJobs{{job.id}, state, reason});
  std::vector<JobId> stranded = queue_.remove(job.id);
  // Another sweep's encode job that waited for this one makes a try of its own.
  std::erase_if(stranded, [&](JobId other) { return queue_.job(other).needs != job.id; });
  if (state == JobState::succeeded || stranded.empty()) {
    return;
  }
  for (const JobId other : stranded) {
    queue_.remove(other);
  }
  changes_.emplace_back(
      EndJobs{stranded, JobState::failed,
              fmt::format("its encode job, {}, {}: {:.200}", job.id, name_of(state), reason)});
}

void Cluster::stop(const std::vector<JobId>& jobs, JobState state, const std::string& reason) {
  for (const JobId job : jobs) {
    if (queue_.running().contains(job)) {
      withdraw(job);
    }
    queue_.remove(job);
  }
  if (!jobs.empty()) {
    changes_.emplace_back(EndJobs{jobs, state, reason});
  }
}

// Until the sweep is pinned, no twin has its hardware.
void Cluster::reuse_results(SweepId id, const std::vector<JobId>& jobs) {
  Sweep& sweep = queue_.sweep(id);
  ReuseResults reuse;
  for (const JobId job : jobs) {
    const std::vector<Twin>& twins = queue_.job(job).twins;
    const auto twin = std::ranges::find_if(twins, [&](const Twin& one) {
      return one.device == sweep.device && one.precision == sweep.precision;
    });
    if (twin != twins.end()) {
      reuse.pairs.push_back({job, twin->job});
    }
  }
  if (reuse.pairs.empty()) {
    return;
  }
  sweep.has_succeeded = true;
  for (const ReuseResults::Pair& pair : reuse.pairs) {
    queue_.remove(pair.job);
  }
  changes_.emplace_back(std::move(reuse));
}

void Cluster::count_failure(SweepId sweep, const std::string& reason) {
  if (queue_.sweep(sweep).has_succeeded || queue_.sweep(sweep).paused) {
    return;
  }
  auto& [last, count] = failing_[sweep];
  count = std::exchange(last, reason) == reason ? count + 1 : 1;
  if (count < failures_before_pause) {
    return;
  }
  const std::string why =
      fmt::format("{} jobs failed alike, and none has succeeded: {:.200}", count, reason);
  queue_.sweep(sweep).paused = why;
  changes_.emplace_back(PauseSweep{sweep, why});
  failing_.erase(sweep);
  for (Worker& worker : std::views::values(fleet_)) {
    worker.forgive(sweep);
  }
}

}  // namespace emosweep
