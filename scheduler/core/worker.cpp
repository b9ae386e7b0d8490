#include "scheduler/core/worker.h"

#include <algorithm>

namespace emosweep {
namespace {

constexpr int most_failures = 3;

}  // namespace

Worker::Worker(const KnownWorker& known, std::int64_t version)
    : capacity_(known.capacity),
      orders_{known.incarnation, version},
      is_drained_(known.is_drained),
      files_(known.files),
      slots_(capacity_.slots, Slot::clearing),
      memory_mib_(capacity_.slots),
      clearing_since_(version) {}

bool Worker::runs(Attempt attempt) const {
  return std::ranges::contains(orders_.placements, attempt, &Placement::attempt);
}

std::vector<int> Worker::free_slots() const {
  std::vector<int> free;
  for (int slot = 0; slot < capacity_.slots; ++slot) {
    if (slots_[slot] == Slot::free) {
      free.push_back(slot);
    }
  }
  return free;
}

int Worker::most_ranks(int memory_mib) const {
  int ranks = capacity_.units;
  while (ranks > 0 && capacity_.memory_for_a_rank(ranks) < memory_mib) {
    --ranks;
  }
  return ranks;
}

// Slots on one card share its memory, and on a CPU all slots and ranks share the machine's.
std::vector<int> Worker::free_slots_with_room(int ranks, int memory_mib) const {
  const bool on_cards = capacity_.device == Device::gpu;
  const int pools = on_cards ? capacity_.units : 1;
  std::vector<double> wanted(pools, static_cast<double>(memory_mib) * (on_cards ? 1 : ranks));
  for (int slot = 0; slot < capacity_.slots; ++slot) {
    wanted[slot % pools] += slots_[slot] == Slot::free ? 0 : memory_mib_[slot];
  }
  std::vector<int> free = free_slots();
  std::erase_if(free, [&](int slot) { return wanted[slot % pools] > capacity_.memory_mib; });
  return free;
}

std::vector<int> Worker::find_slots(int ranks, int memory_mib, bool alone) const {
  std::vector<int> load(capacity_.units);
  for (int slot = 0; slot < capacity_.slots; ++slot) {
    load[slot % capacity_.units] += slots_[slot] == Slot::free ? 0 : 1;
  }
  std::vector<int> free = free_slots_with_room(ranks, memory_mib);
  const auto load_of = [&](int slot) { return load[slot % capacity_.units]; };
  if (alone) {
    return free.empty() ? free : std::vector{std::ranges::min(free, {}, load_of)};
  }
  std::set<int> idle_units;
  for (int unit = 0; unit < capacity_.units && std::ssize(idle_units) < ranks; ++unit) {
    if (load[unit] == 0) {
      idle_units.insert(unit);
    }
  }
  std::erase_if(free, [&](int slot) { return !idle_units.contains(slot % capacity_.units); });
  return std::ssize(idle_units) == ranks ? free : std::vector<int>();
}

std::optional<Worker> Worker::once_cleared() const {
  if (!std::ranges::contains(slots_, Slot::clearing) &&
      std::ranges::none_of(orders_.placements, &Placement::yields)) {
    return std::nullopt;
  }
  Worker later = *this;
  std::ranges::replace(later.slots_, Slot::clearing, Slot::free);
  for (const Placement& placement : orders_.placements) {
    if (placement.yields) {
      later.release(placement.attempt.job);
    }
  }
  return later;
}

void Worker::hear(Time now) {
  heard_ = std::max(now, heard_.value_or(now));
}

void Worker::hear(const Heartbeat& heartbeat, Time now) {
  hear(now);
  is_leaving_ = is_leaving_ || heartbeat.presence != Presence::serving;
  if (heartbeat.version < clearing_since_) {
    return;
  }
  for (int slot = 0; slot < capacity_.slots; ++slot) {
    if (slots_[slot] == Slot::clearing && !heartbeat.clearing.contains(slot)) {
      slots_[slot] = Slot::free;
    }
  }
}

void Worker::start(const Placement& placement, const std::string& files) {
  for (const int slot : placement.slots) {
    invariant(slots_.at(slot) != Slot::taken, "a slot is given out once");
    slots_[slot] = Slot::taken;
    memory_mib_[slot] = static_cast<double>(placement.memory_mib) / placement.slots.size();
  }
  files_.insert(files);
  orders_.placements.push_back(placement);
  ++orders_.version;
}

bool Worker::ask_to_yield(JobId job) {
  const bool is_news = !std::exchange(placement_of(job)->yields, true);
  orders_.version += is_news ? 1 : 0;
  return is_news;
}

bool Worker::vacate(Attempt attempt) {
  if (!runs(attempt)) {
    return false;
  }
  Placement& placement = *placement_of(attempt.job);
  for (const int slot : placement.slots) {
    slots_[slot] = Slot::free;
  }
  placement.memory_mib = 0;
  return !std::exchange(placement.slots, {}).empty();
}

void Worker::release(JobId job) {
  take_off(job, Slot::free);
}

void Worker::withdraw(JobId job) {
  take_off(job, Slot::clearing);
  clearing_since_ = orders_.version;
}

void Worker::note_failure(const Job& job, const std::string& reason, Time now,
                          Duration first_outage) {
  failures_.emplace(job.sweep, job.id);
  if (count_failures() >= most_failures && !outage_) {
    outage_ = fmt::format("{} jobs in a row failed on it, the last because {:.200}",
                          failures_.size(), reason);
    outage_ends_ = now + back_off(first_outage, outages_++);
  }
}

void Worker::note_success() {
  failures_.clear();
  outages_ = 0;
  outage_.reset();
}

void Worker::forgive(SweepId sweep) {
  std::erase_if(failures_, [&](const auto& failure) { return failure.first == sweep; });
  if (count_failures() < most_failures) {
    outages_ = 0;
    outage_.reset();
  }
}

bool Worker::pass_time(Time now) {
  return now >= outage_ends_ && std::exchange(outage_, {});
}

std::vector<Placement>::iterator Worker::placement_of(JobId job) {
  const auto placement = std::ranges::find(orders_.placements, job,
                                           [](const Placement& one) { return one.attempt.job; });
  invariant(placement != orders_.placements.end(), "a running job has a placement");
  return placement;
}

void Worker::take_off(JobId job, Slot leaving) {
  const auto placement = placement_of(job);
  for (const int slot : placement->slots) {
    slots_[slot] = leaving;
  }
  orders_.placements.erase(placement);
  ++orders_.version;
}

}  // namespace emosweep
