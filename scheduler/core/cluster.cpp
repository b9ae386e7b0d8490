#include "scheduler/core/cluster.h"

#include <utility>

namespace emosweep {

Cluster::Cluster(const Snapshot& snapshot, Duration lease, Time now)
    : lease_(lease), last_tick_(now), first_version_(snapshot.epoch << 32) {
  for (const Sweep& sweep : snapshot.sweeps) {
    queue_.add(sweep);
  }
  for (const Job& job : snapshot.jobs) {
    queue_.add(job);
  }
  for (const KnownWorker& worker : snapshot.workers) {
    fleet_.try_emplace(worker.id, worker, first_version_);
  }
  for (const auto& [worker, placement] : snapshot.running) {
    fleet_.at(worker).start(placement);
    fleet_.at(worker).hear(now);
    queue_.set_status(placement.attempt.job, JobQueue::Running{worker});
    if (const Job& job = queue_.find(placement.attempt.job)->job; job.recipe) {
      encoding_[features_key(job)] = job.id;
    }
  }
  for (const auto& [key, job] : snapshot.features) {
    encoded_[key] = job;
  }
}

Decision Cluster::handle(const Event& event, Time now) {
  if (std::visit([&](const auto& held) { return on(held, now); }, event)) {
    dispatch();
  }
  Decision decision{.changes = std::exchange(changes_, {})};
  for (const WorkerId worker : std::exchange(commanded_, {})) {
    decision.messages.push_back({worker, fleet_.at(worker).orders()});
  }
  return decision;
}

Wait Cluster::why_waiting(JobId job) const {
  const JobQueue::Entry* entry = queue_.find(job);
  if (entry == nullptr || std::holds_alternative<JobQueue::Running>(entry->status)) {
    return {};
  }
  Wait wait = explain_shortage(fleet_, queue_.sweep(entry->job.sweep), entry->job.memory);
  const auto* blocked = std::get_if<JobQueue::Blocked>(&entry->status);
  // Nobody should find out only after hours of encoding that the job cannot run.
  if (blocked != nullptr && !wait.outgrows_workers) {
    wait.reason = fmt::format("waiting for the features of job {}", blocked->by);
  }
  return wait;
}

bool Cluster::on(const SweepQueued& event, Time /*now*/) {
  queue_.add(event.sweep);
  for (const Job& job : event.jobs) {
    queue_.add(job);
  }
  return true;
}

bool Cluster::on(const SweepCancelled& event, Time /*now*/) {
  const std::vector<JobId> jobs = queue_.jobs_of(event.sweep);
  for (const JobId job : jobs) {
    if (const auto* running = std::get_if<JobQueue::Running>(&queue_.find(job)->status)) {
      command(running->worker).withdraw(job);
    }
    queue_.remove(job);
  }
  if (!jobs.empty()) {
    changes_.emplace_back(EndJobs{jobs, JobState::cancelled, "the sweep was cancelled"});
  }
  return true;
}

// Only a heartbeat makes a worker present: joining does not show that orders can reach it.
bool Cluster::on(const WorkerJoined& event, Time /*now*/) {
  const WorkerId id = event.worker.id;
  Worker& worker = fleet_.try_emplace(id, event.worker, first_version_).first->second;
  if (worker.incarnation() < event.worker.incarnation) {
    lose(id, "its worker was restarted");
    worker = Worker(event.worker, worker.orders().version + 1);
  }
  return true;
}

bool Cluster::on(const HeartbeatHeard& event, Time now) {
  const auto found = fleet_.find(event.worker);
  if (found == fleet_.end() || found->second.incarnation() != event.heartbeat.incarnation) {
    return false;
  }
  if (event.heartbeat.leaving) {
    lose(event.worker, "its worker was shut down");
    return true;
  }
  Worker& worker = found->second;
  const bool was_absent = !worker.last_heard();
  const std::vector<int> were_free = worker.free_slots();
  worker.hear(event.heartbeat, now);
  if (event.heartbeat.version < worker.orders().version) {
    command(event.worker);
  }
  return was_absent || worker.free_slots() != were_free;
}

bool Cluster::on(const AttemptEnded& event, Time /*now*/) {
  const auto found = fleet_.find(event.worker);
  if (found == fleet_.end() || !found->second.runs(event.attempt)) {
    return false;
  }
  command(event.worker).release(event.attempt.job);
  end(Job(queue_.find(event.attempt.job)->job), event.state, event.reason);
  return true;
}

bool Cluster::on(const TimePassed& /*event*/, Time now) {
  // If the scheduler itself stood still, silence says nothing of the workers.
  const bool stalled = now - std::exchange(last_tick_, now) > lease_ / 2;
  bool lost_any = false;
  for (auto& [id, worker] : fleet_) {
    if (worker.last_heard() && stalled) {
      worker.hear(now);
    } else if (worker.last_heard() && now - *worker.last_heard() > lease_) {
      lose(id, "its worker fell silent");
      lost_any = true;
    }
  }
  return lost_any;
}

void Cluster::lose(WorkerId id, const std::string& reason) {
  for (const Attempt attempt : fleet_.at(id).lose()) {
    queue_.set_status(attempt.job, JobQueue::Ready{});
    changes_.emplace_back(RequeueJob{attempt, reason});
  }
}

void Cluster::end(const Job& job, JobState state, const std::string& reason) {
  if (job.recipe && state == JobState::succeeded) {
    encoded_[features_key(job)] = job.id;
  }
  changes_.emplace_back(EndJobs{{job.id}, state, reason});
  std::vector<JobId> stranded = queue_.remove(job.id);
  // Another sweep's encode job that waited for this one makes a try of its own.
  std::erase_if(stranded, [&](JobId other) { return queue_.find(other)->job.needs != job.id; });
  if (state == JobState::succeeded || stranded.empty()) {
    return;
  }
  for (const JobId other : stranded) {
    queue_.remove(other);
  }
  changes_.emplace_back(
      EndJobs{stranded, JobState::failed,
              fmt::format("its encode job, {}, failed: {:.200}", job.id, reason)});
}

Worker& Cluster::command(WorkerId id) {
  commanded_.insert(id);
  return fleet_.at(id);
}

FeaturesKey Cluster::features_key(const Job& job) const {
  return {job.recipe.value(), queue_.sweep(job.sweep).precision.value()};
}

}  // namespace emosweep
