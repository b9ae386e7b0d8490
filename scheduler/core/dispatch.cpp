// The part of Cluster that starts jobs, and makes room for them.

#include <algorithm>
#include <limits>
#include <utility>

#include "scheduler/core/cluster.h"

namespace emosweep {

// One pass over the sweeps that have a job to start.
struct Cluster::Round {
  std::map<UserId, int> ranks_running;
  // Of the jobs that were running at its start: the lowest priority, and whom they have passed.
  int lowest_priority = std::numeric_limits<int>::max();
  std::set<JobId> overtaken;
  std::set<JobId> passed;       // They found no room, so what starts from now on only fills gaps.
  std::set<WorkerId> reserved;  // Room is being made on them.
};

void Cluster::dispatch() {
  Round round;
  for (const JobId job : queue_.running()) {
    const JobQueue::Entry& entry = *queue_.find(job);
    const Sweep& sweep = queue_.sweep(entry.job.sweep);
    const auto& run = std::get<JobQueue::Running>(entry.status);
    round.ranks_running[sweep.owner] += run.is_vacated ? 0 : sweep.ranks;
    round.lowest_priority = std::min(round.lowest_priority, sweep.priority);
    round.overtaken.insert(run.passed.begin(), run.passed.end());
  }
  std::set<Turn> turns;
  for (const SweepId sweep : queue_.ready_sweeps()) {
    turns.insert(turn_of(sweep, round));
  }
  // A start moves all of its owner's sweeps back, each of which finds that out when it comes up.
  while (!turns.empty()) {
    const Turn turn = turns.extract(turns.begin()).value();
    const auto sweep = std::get<SweepId>(turn);
    if ((turn != turn_of(sweep, round) || advance(sweep, round)) && queue_.has(sweep)) {
      turns.insert(turn_of(sweep, round));
    }
  }
}

// By priority; then the user who runs least, and who was served longest ago; then the oldest sweep.
Cluster::Turn Cluster::turn_of(SweepId id, Round& round) {
  const Sweep& sweep = queue_.sweep(id);
  return {-sweep.priority, round.ranks_running[sweep.owner], last_served_[sweep.owner], id};
}

// Returns whether one more of the sweep's jobs is on its way. Those that no worker can hold are
// passed over.
bool Cluster::advance(SweepId id, Round& round) {
  const Sweep& sweep = queue_.sweep(id);
  if (sweep.paused || queue_.is_at_max_parallel(id) || !pin(id)) {
    return false;
  }
  const Job* job = queue_.first_ready(id, [&](int mib) { return can_hold(fleet_, sweep, mib); });
  if (job == nullptr) {
    return false;
  }
  if (share_features(*job)) {
    return true;
  }
  const bool spans = must_span(fleet_, sweep, job->memory.mib);
  if (const auto rooms = find_room(fleet_, sweep, *job, spans, round.reserved); !rooms.empty()) {
    start(*job, rooms, round);
    return true;
  }
  if (!make_room(*job, spans, round)) {
    round.passed.insert(job->id);
  }
  return false;
}

// Returns whether the sweep is pinned now, and has jobs left that could not be reused.
bool Cluster::pin(SweepId id) {
  Sweep& sweep = queue_.sweep(id);
  if (sweep.device && sweep.precision) {
    return true;
  }
  const auto choice = choose_hardware(fleet_, sweep);
  if (choice) {
    sweep.device = choice->device;
    sweep.precision = choice->precision;
    changes_.emplace_back(*choice);
    reuse_results(id, queue_.jobs_of(id));
  }
  return choice && queue_.has(id);
}

// Returns whether another job has made this one's features, or is making them.
bool Cluster::share_features(const Job& job) {
  if (!job.encodes) {
    return false;
  }
  const FeaturesKey key = features_key(job);
  if (const auto made = encoded_.find(key); made != encoded_.end()) {
    changes_.emplace_back(ReuseFeatures{job.id, made->second});
    queue_.remove(job.id);
    return true;
  }
  const auto begun = encoding_.find(key);
  if (begun == encoding_.end() || !queue_.running().contains(begun->second)) {
    return false;
  }
  queue_.set_status(job.id, JobQueue::Blocked{begun->second});
  return true;
}

void Cluster::start(const Job& job, const std::vector<Room>& rooms, Round& round) {
  const Sweep& sweep = queue_.sweep(job.sweep);
  const Attempt attempt{job.id, ++queue_.job(job.id).attempts};
  // Its whole sweep waits for an encode job, which therefore gets all the cores that are idle.
  const bool spreads = job.encodes && sweep.device == Device::cpu && rooms.size() == 1;
  StartAttempt change;
  last_served_[sweep.owner] = ++starts_;
  JobQueue::Running run{.passed = round.passed, .order = starts_};
  for (int first_rank = 0; const auto& [id, slots, ranks] : rooms) {
    Worker& worker = command(id);
    const Placement placement{attempt,
                              spreads ? worker.free_slots() : slots,
                              sweep.precision.value(),
                              job.memory.mib * ranks,
                              first_rank,
                              ranks,
                              job.setbacks.squeeze};
    first_rank += ranks;
    worker.start(placement, job.files);
    change.shares.push_back({id, placement});
    run.workers.push_back(id);
  }
  queue_.set_status(job.id, std::move(run));
  changes_.emplace_back(std::move(change));
  round.ranks_running[sweep.owner] += sweep.ranks;
  if (job.encodes) {
    encoding_[features_key(job)] = job.id;
  }
}

// Asks as few jobs to yield as it takes, and keeps their workers from later sweeps. Returns whether
// there will be room.
bool Cluster::make_room(const Job& job, bool spans, Round& round) {
  const Sweep& sweep = queue_.sweep(job.sweep);
  const std::vector<JobId> victims = list_victims(job, round);
  Fleet later;
  for (const auto& [id, worker] : fleet_) {
    if (auto cleared = worker.once_cleared(); cleared || spans) {
      later.emplace(id, cleared.value_or(worker));
    }
  }
  std::vector<Room> rooms = find_room(later, sweep, job, spans, round.reserved);
  auto spared = victims.begin();
  for (; rooms.empty() && spared != victims.end(); ++spared) {
    for (const WorkerId id : run_of(*spared).workers) {
      Worker& worker = later.try_emplace(id, fleet_.at(id)).first->second;
      if (worker.runs({*spared, queue_.job(*spared).attempts})) {
        worker.release(*spared);
      }
    }
    rooms = find_room(later, sweep, job, spans, round.reserved);
  }
  for (const Room& room : rooms) {
    round.reserved.insert(room.worker);
    for (const JobId victim : std::ranges::subrange(victims.begin(), spared)) {
      if (std::ranges::contains(run_of(victim).workers, room.worker)) {
        ask_to_yield(victim);
      }
    }
  }
  return !rooms.empty();
}

// The running jobs that must give way to it: the lowest priority first, then the latest to start.
std::vector<JobId> Cluster::list_victims(const Job& job, const Round& round) const {
  const Sweep& sweep = queue_.sweep(job.sweep);
  if (sweep.priority <= round.lowest_priority && !round.overtaken.contains(job.id)) {
    return {};
  }
  const auto sweep_of = [&](JobId id) -> const Sweep& {
    return queue_.sweep(queue_.job(id).sweep);
  };
  std::vector<JobId> victims;
  std::ranges::copy_if(queue_.running(), std::back_inserter(victims), [&](JobId other) {
    return sweep_of(other).device == sweep.device && !run_of(other).is_vacated &&
           (sweep_of(other).priority < sweep.priority || run_of(other).passed.contains(job.id));
  });
  std::ranges::stable_sort(victims, {}, [&](JobId other) {
    return std::pair(sweep_of(other).priority, -run_of(other).order);
  });
  return victims;
}

}  // namespace emosweep
