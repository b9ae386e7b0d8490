#include "scheduler/core/cluster.h"

#include <algorithm>
#include <utility>

#include "common/job/worker_state.h"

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
  std::map<JobId, JobQueue::Running> running;
  for (const auto& [worker, placement] : snapshot.running) {
    const Job& job = queue_.job(placement.attempt.job);
    fleet_.at(worker).start(placement, job.files);
    fleet_.at(worker).hear(now);
    running[job.id].workers.push_back(worker);
    running[job.id].is_vacated |= placement.slots.empty();
    if (job.encodes) {
      encoding_[features_key(job)] = job.id;
    }
  }
  for (const auto& [job, run] : running) {
    queue_.set_status(job, run);
  }
  on(FeaturesListed{snapshot.features}, now);
  yield_where_unwanted();
}

Decision Cluster::handle(const Event& event, Time now) {
  return conclude(take_in(event, now));
}

Decision Cluster::handle(std::span<const TimedEvent> events) {
  bool may_start = false;
  for (const auto& [event, time] : events) {
    may_start = take_in(event, time) || may_start;
  }
  return conclude(may_start);
}

bool Cluster::take_in(const Event& event, Time now) {
  return std::visit([&](const auto& held) { return on(held, now); }, event);
}

Decision Cluster::conclude(bool may_start) {
  if (may_start && !queue_.ready_sweeps().empty()) {
    dispatch();
  }
  Decision decision{.changes = std::exchange(changes_, {})};
  for (const WorkerId worker : std::exchange(commanded_, {})) {
    decision.messages.push_back({worker, fleet_.at(worker).orders()});
  }
  return decision;
}

std::vector<Wait> Cluster::why_waiting(const std::vector<JobId>& jobs) const {
  // Finding one looks at every worker, and most of a sweep's jobs have the same.
  std::map<std::tuple<SweepId, int, std::string_view>, Wait> shortages;
  std::vector<Wait> waits(jobs.size());
  std::ranges::transform(jobs, waits.begin(), [&](JobId id) {
    const JobQueue::Entry* entry = queue_.find(id);
    if (entry == nullptr || std::holds_alternative<JobQueue::Running>(entry->status)) {
      return Wait();
    }
    const Job& job = entry->job;
    const auto [known, is_new] =
        shortages.try_emplace({job.sweep, job.memory.mib, job.memory.advice});
    if (is_new) {
      known->second = explain_shortage(fleet_, queue_.sweep(job.sweep), job);
    }
    return explain_wait(*entry, known->second);
  });
  return waits;
}

Demand Cluster::demand_of(SweepId id) const {
  return queue_.has(id) && !queue_.sweep(id).paused ? queue_.demand_of(id) : Demand();
}

Wait Cluster::explain_wait(const JobQueue::Entry& entry, const Wait& shortage) const {
  const Sweep& sweep = queue_.sweep(entry.job.sweep);
  if (sweep.paused) {
    return {"the sweep is paused: " + *sweep.paused};
  }
  // Nobody should find out only after hours of encoding that the job cannot run.
  if (shortage.outgrows_workers) {
    return shortage;
  }
  if (const auto* blocked = std::get_if<JobQueue::Blocked>(&entry.status)) {
    return {fmt::format("waiting for the features of job {}", blocked->by)};
  }
  if (const auto* resting = std::get_if<JobQueue::Resting>(&entry.status)) {
    return {"it will be tried again shortly: " + resting->after};
  }
  if (queue_.is_at_max_parallel(sweep.id)) {
    return {fmt::format("the sweep's max_parallel is {}", *sweep.max_parallel)};
  }
  return shortage;
}

std::string Cluster::state_of(WorkerId worker) const {
  const auto found = fleet_.find(worker);
  if (found == fleet_.end() || !found->second.last_heard()) {
    return "away";
  }
  const Worker& one = found->second;
  if (!one.is_present()) {
    return one.is_drained() && one.orders().placements.empty() ? "drained" : "draining";
  }
  return one.outage() ? WorkerState{Availability::out_of_service, *one.outage()}.text() : "ready";
}

bool Cluster::on(const SweepQueued& event, Time /*now*/) {
  queue_.add(event.sweep);
  std::vector<JobId> added;
  for (const Job& job : event.jobs) {
    queue_.add(job);
    added.push_back(job.id);
  }
  // A retry starts the count afresh, and a search's next config does not.
  if (std::ranges::any_of(event.jobs, &Job::attempts)) {
    failing_.erase(event.sweep.id);
  }
  reuse_results(event.sweep.id, added);
  return true;
}

bool Cluster::on(const SweepCancelled& event, Time /*now*/) {
  changes_.emplace_back(CancelSweep{event.sweep});
  stop(queue_.jobs_of(event.sweep), JobState::cancelled, "the sweep was cancelled");
  return true;
}

bool Cluster::on(const SweepPaused& event, Time /*now*/) {
  changes_.emplace_back(PauseSweep{event.sweep, event.reason});
  if (queue_.has(event.sweep)) {
    queue_.sweep(event.sweep).paused = event.reason;
    yield_where_unwanted();
  }
  failing_.erase(event.sweep);
  return true;
}

bool Cluster::on(const FeaturesListed& event, Time /*now*/) {
  encoded_.clear();
  for (const auto& [key, job] : event.features) {
    encoded_[key] = job;
  }
  return false;
}

bool Cluster::on(const WorkerDrained& event, Time /*now*/) {
  changes_.emplace_back(DrainWorker{event.worker, event.is_drained});
  fleet_.at(event.worker).drain(event.is_drained);
  yield_where_unwanted();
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
  Worker& worker = found->second;
  const bool was_present = worker.is_present();
  const int were_free = worker.count_free_slots();
  worker.hear(event.heartbeat, now);
  if (event.heartbeat.presence == Presence::gone) {
    lose(event.worker, "its worker was shut down");
    return true;
  }
  for (const Attempt attempt : event.heartbeat.vacated) {
    if (!queue_.holds_back_its_sweep(attempt.job) && worker.vacate(attempt)) {
      changes_.emplace_back(VacateSlots{event.worker, attempt});
      queue_.note_vacated(attempt.job);
    }
  }
  if (event.heartbeat.version < worker.orders().version) {
    command(event.worker);
  }
  return worker.is_present() != was_present || worker.count_free_slots() > were_free;
}

bool Cluster::on(const TimePassed& /*event*/, Time now) {
  // If the scheduler itself stood still, silence says nothing of the workers.
  const bool stalled = now - std::exchange(last_tick_, now) > lease_ / 2;
  bool has_news = queue_.wake(now);
  for (auto& [id, worker] : fleet_) {
    has_news = worker.pass_time(now) || has_news;
    if (worker.last_heard() && stalled) {
      worker.hear(now);
    } else if (worker.last_heard() && now - *worker.last_heard() > lease_) {
      lose(id, "its worker fell silent");
      has_news = true;
    }
  }
  return has_news;
}

void Cluster::lose(WorkerId id, const std::string& reason) {
  Worker& worker = fleet_.at(id);
  while (!worker.orders().placements.empty()) {
    const JobId job = worker.orders().placements.front().attempt.job;
    withdraw(job);
    requeue(job, reason, JobQueue::Ready{});
  }
  worker.forget_hearing();
}

// From all of its workers. `released` has said that the job's processes there are gone.
void Cluster::withdraw(JobId job, std::optional<WorkerId> released) {
  for (const WorkerId worker : run_of(job).workers) {
    if (worker == released) {
      command(worker).release(job);
    } else {
      command(worker).withdraw(job);
    }
  }
}

void Cluster::ask_to_yield(JobId job) {
  for (const WorkerId worker : run_of(job).workers) {
    if (fleet_.at(worker).ask_to_yield(job)) {
      command(worker);
    }
  }
}

void Cluster::yield_where_unwanted() {
  const auto is_drained = [&](WorkerId worker) { return fleet_.at(worker).is_drained(); };
  for (const JobId job : queue_.running()) {
    if (queue_.sweep(queue_.job(job).sweep).paused ||
        std::ranges::any_of(run_of(job).workers, is_drained)) {
      ask_to_yield(job);
    }
  }
}

const JobQueue::Running& Cluster::run_of(JobId job) const {
  return std::get<JobQueue::Running>(queue_.find(job)->status);
}

Worker& Cluster::command(WorkerId id) {
  commanded_.insert(id);
  return fleet_.at(id);
}

FeaturesKey Cluster::features_key(const Job& job) const {
  return {job.encodes.value(), queue_.sweep(job.sweep).precision.value()};
}

}  // namespace emosweep
