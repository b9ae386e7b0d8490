#include "scheduler/core/job_queue.h"

#include <algorithm>
#include <limits>

#include "common/base/overloaded.h"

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

std::vector<JobId> JobQueue::blocked_by(JobId job) const {
  const auto found = blocked_by_.find(job);
  return found == blocked_by_.end() ? std::vector<JobId>()
                                    : std::vector(found->second.begin(), found->second.end());
}

bool JobQueue::is_at_max_parallel(SweepId id) const {
  const SweepEntry& entry = sweeps_.at(id);
  return entry.sweep.max_parallel && entry.running >= *entry.sweep.max_parallel;
}

bool JobQueue::holds_back_its_sweep(JobId id) const {
  const Entry* entry = find(id);
  return entry != nullptr && ready_sweeps_.contains(entry->job.sweep) &&
         is_at_max_parallel(entry->job.sweep);
}

Demand JobQueue::demand_of(SweepId id) const {
  const SweepEntry& entry = sweeps_.at(id);
  int allowed = entry.sweep.max_parallel.value_or(std::numeric_limits<int>::max()) - entry.running;
  Demand demand;
  for (const auto& [mib, jobs] : entry.ready) {
    if (allowed > 0) {
      demand[mib] = std::min<int>(allowed, std::ssize(jobs));
      allowed -= demand[mib];
    }
  }
  return demand;
}

const Job* JobQueue::first_ready(SweepId id, const std::function<bool(int)>& fits) const {
  std::optional<JobId> first;
  for (const auto& [mib, jobs] : sweeps_.at(id).ready) {
    if ((!first || *jobs.begin() < *first) && fits(mib)) {
      first = *jobs.begin();
    }
  }
  return first ? &jobs_.at(*first).job : nullptr;
}

void JobQueue::set_status(JobId job, Status status) {
  Entry& entry = jobs_.at(job);
  index(entry, false);
  entry.status = std::move(status);
  index(entry, true);
}

bool JobQueue::wake(Time now) {
  const std::size_t before = resting_.size();
  while (!resting_.empty() && resting_.begin()->first <= now) {
    set_status(resting_.begin()->second, Ready{});
  }
  return resting_.size() < before;
}

std::vector<JobId> JobQueue::remove(JobId job) {
  const std::vector<JobId> unblocked = blocked_by(job);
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
  const JobId id = entry.job.id;
  SweepEntry& owner = sweeps_.at(entry.job.sweep);
  const auto index_ready = [&](const Ready& /*ready*/) {
    const int mib = entry.job.memory.mib;
    set_member(owner.ready[mib], id, present);
    if (owner.ready[mib].empty()) {
      owner.ready.erase(mib);
    }
    set_member(ready_sweeps_, owner.sweep.id, !owner.ready.empty());
  };
  std::visit(
      Overloaded{
          index_ready,
          [&](const Blocked& blocked) { set_member(blocked_by_[blocked.by], id, present); },
          [&](const Resting& resting) { set_member(resting_, {resting.until, id}, present); },
          [&](const Running& /*running*/) {
            set_member(running_, id, present);
            owner.running += present ? 1 : -1;
          }},
      entry.status);
}

}  // namespace emosweep
