#include "scheduler/core/job_queue.h"

namespace emosweep {
namespace {

template <typename T>
void set_member(std::set<T>& set, const T& item, bool member) {
  if (member) {
    set.insert(item);
  } else {
    set.erase(item);
  }
}

}  // namespace

void JobQueue::add(const Sweep& sweep) {
  sweeps_.try_emplace(sweep.id, sweep);
}

void JobQueue::add(const Job& job) {
  const auto [entry, is_new] =
      jobs_.try_emplace(job.id, job, job.needs ? Status(Blocked{*job.needs}) : Ready{});
  invariant(is_new, "a job is queued once");
  sweeps_.at(job.sweep).jobs.insert(job.id);
  index(entry->second, true);
}

const JobQueue::Entry* JobQueue::find(JobId job) const {
  const auto found = jobs_.find(job);
  return found == jobs_.end() ? nullptr : &found->second;
}

std::vector<JobId> JobQueue::jobs_of(SweepId id) const {
  const auto found = sweeps_.find(id);
  return found == sweeps_.end() ? std::vector<JobId>()
                                : std::vector(found->second.jobs.begin(), found->second.jobs.end());
}

std::optional<JobQueue::Turn> JobQueue::turn_after(const std::optional<Turn>& last) const {
  const auto next = last ? turns_.upper_bound(*last) : turns_.begin();
  return next == turns_.end() ? std::nullopt : std::optional(*next);
}

const Job* JobQueue::first_ready(SweepId id, int memory_mib) const {
  const auto found = sweeps_.find(id);
  if (found == sweeps_.end()) {
    return nullptr;
  }
  std::optional<JobId> first;
  for (const auto& [mib, jobs] : found->second.ready) {
    if (mib <= memory_mib) {
      first = std::min(*jobs.begin(), first.value_or(*jobs.begin()));
    }
  }
  return first ? &jobs_.at(*first).job : nullptr;
}

void JobQueue::pin(SweepId id, Device device, Precision precision) {
  Sweep& sweep = sweeps_.at(id).sweep;
  sweep.device = device;
  sweep.precision = precision;
}

void JobQueue::set_status(JobId job, Status status) {
  Entry& entry = jobs_.at(job);
  index(entry, false);
  entry.status = status;
  index(entry, true);
}

Attempt JobQueue::start(JobId job, WorkerId worker) {
  set_status(job, Running{worker});
  return {job, ++jobs_.at(job).job.attempts};
}

std::vector<JobId> JobQueue::remove(JobId job) {
  std::vector<JobId> unblocked;
  if (const auto found = blocked_by_.find(job); found != blocked_by_.end()) {
    unblocked.assign(found->second.begin(), found->second.end());
  }
  for (const JobId waiting : unblocked) {
    set_status(waiting, Ready{});
  }
  blocked_by_.erase(job);

  const Entry entry = jobs_.extract(job).mapped();
  index(entry, false);
  SweepEntry& sweep = sweeps_.at(entry.job.sweep);
  sweep.jobs.erase(job);
  if (sweep.jobs.empty()) {
    sweeps_.erase(entry.job.sweep);
  }
  return unblocked;
}

void JobQueue::index(const Entry& entry, bool present) {
  if (const auto* blocked = std::get_if<Blocked>(&entry.status)) {
    set_member(blocked_by_[blocked->by], entry.job.id, present);
  } else if (std::holds_alternative<Ready>(entry.status)) {
    SweepEntry& owner = sweeps_.at(entry.job.sweep);
    const int mib = entry.job.memory.mib;
    set_member(owner.ready[mib], entry.job.id, present);
    if (owner.ready[mib].empty()) {
      owner.ready.erase(mib);
    }
    set_member(turns_, {-owner.sweep.priority, owner.sweep.id}, !owner.ready.empty());
  }
}

}  // namespace emosweep
