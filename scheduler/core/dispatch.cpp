// The part of Cluster that starts jobs.

#include <utility>

#include "scheduler/core/cluster.h"

namespace emosweep {

void Cluster::dispatch() {
  std::set<WorkerId> reserved;
  for (auto turn = queue_.turn_after({}); turn; turn = queue_.turn_after(turn)) {
    const SweepId sweep = turn->second;
    if (!pin(sweep)) {
      continue;
    }
    // Jobs that no worker can hold are passed over. Of the rest, the first that finds no room ends
    // the sweep's turn.
    const int memory = largest_memory(fleet_, queue_.sweep(sweep));
    const Job* job = queue_.first_ready(sweep, memory);
    while (job != nullptr && (share_features(*job) || place(*job, reserved))) {
      job = queue_.first_ready(sweep, memory);
    }
  }
}

// Returns whether the sweep is pinned now.
bool Cluster::pin(SweepId id) {
  const Sweep& sweep = queue_.sweep(id);
  if (sweep.device && sweep.precision) {
    return true;
  }
  const auto choice = choose_hardware(fleet_, sweep);
  if (choice) {
    queue_.pin(id, choice->device, choice->precision);
    changes_.emplace_back(*choice);
  }
  return choice.has_value();
}

// Returns whether another job has made this one's features, or is making them.
bool Cluster::share_features(const Job& job) {
  if (!job.recipe) {
    return false;
  }
  const FeaturesKey key = features_key(job);
  if (const auto made = encoded_.find(key); made != encoded_.end()) {
    changes_.emplace_back(ReuseFeatures{job.id, made->second});
    queue_.remove(job.id);
    return true;
  }
  const auto begun = encoding_.find(key);
  const JobQueue::Entry* twin = begun == encoding_.end() ? nullptr : queue_.find(begun->second);
  if (twin == nullptr || !std::holds_alternative<JobQueue::Running>(twin->status)) {
    return false;
  }
  queue_.set_status(job.id, JobQueue::Blocked{twin->job.id});
  return true;
}

// Starts the job on the emptiest worker that has room. If none has, the emptiest is kept from later
// sweeps, whose smaller jobs could otherwise take its slots one by one for ever.
bool Cluster::place(const Job& job, std::set<WorkerId>& reserved) {
  const Sweep& sweep = queue_.sweep(job.sweep);
  const int memory = job.memory.mib;
  std::optional<WorkerId> best;
  std::pair<bool, std::size_t> best_merit;
  for (const auto& [id, worker] : fleet_) {
    if (worker.suits(sweep) && worker.capacity().memory_for_a_rank(sweep.ranks) >= memory &&
        !reserved.contains(id)) {
      const std::pair merit(!worker.find_slots(sweep.ranks, memory).empty(),
                            worker.free_slots().size());
      if (!best || merit > best_merit) {
        best = id;
        best_merit = merit;
      }
    }
  }
  if (!best) {
    return false;
  }
  if (!best_merit.first) {
    reserved.insert(*best);
    return false;
  }

  Worker& worker = command(*best);
  // Its whole sweep waits for an encode job, which therefore gets all the cores that are idle.
  const bool spreads = job.recipe && sweep.device == Device::cpu;
  const Placement placement{queue_.start(job.id, *best),
                            spreads ? worker.free_slots() : worker.find_slots(sweep.ranks, memory),
                            sweep.precision.value(), memory * sweep.ranks};
  worker.start(placement);
  changes_.emplace_back(StartAttempt{*best, placement});
  if (job.recipe) {
    encoding_[features_key(job)] = job.id;
  }
  return true;
}

}  // namespace emosweep
