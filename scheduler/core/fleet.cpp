#include "scheduler/core/fleet.h"

#include <algorithm>
#include <ranges>

#include "common/base/words.h"

namespace emosweep {

Worker::Worker(const KnownWorker& known, std::int64_t version)
    : capacity_(known.capacity),
      orders_{known.incarnation, version},
      slots_(capacity_.slots, Slot::clearing),
      memory_mib_(capacity_.slots),
      clearing_since_(version) {}

bool Worker::runs(Attempt attempt) const {
  return std::ranges::count(orders_.placements, attempt, &Placement::attempt) > 0;
}

bool Worker::suits(const Sweep& sweep) const {
  return heard_ && capacity_.device == sweep.device.value_or(capacity_.device) &&
         capacity_.units >= sweep.ranks;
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

std::vector<int> Worker::find_slots(int ranks, int memory_mib) const {
  std::vector<int> load(capacity_.units);
  for (int slot = 0; slot < capacity_.slots; ++slot) {
    load[slot % capacity_.units] += slots_[slot] == Slot::free ? 0 : 1;
  }
  std::vector<int> free = free_slots_with_room(ranks, memory_mib);
  const auto load_of = [&](int slot) { return load[slot % capacity_.units]; };
  if (ranks == 1) {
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

void Worker::hear(Time now) {
  heard_ = std::max(now, heard_.value_or(now));
}

void Worker::hear(const Heartbeat& heartbeat, Time now) {
  hear(now);
  if (heartbeat.version < clearing_since_) {
    return;
  }
  for (int slot = 0; slot < capacity_.slots; ++slot) {
    if (slots_[slot] == Slot::clearing && !heartbeat.clearing.contains(slot)) {
      slots_[slot] = Slot::free;
    }
  }
}

void Worker::start(const Placement& placement) {
  for (const int slot : placement.slots) {
    invariant(slots_.at(slot) != Slot::taken, "a slot is given out once");
    slots_[slot] = Slot::taken;
    memory_mib_[slot] = static_cast<double>(placement.memory_mib) / placement.slots.size();
  }
  orders_.placements.push_back(placement);
  ++orders_.version;
}

void Worker::release(JobId job) {
  take_off(job, Slot::free);
}

void Worker::withdraw(JobId job) {
  take_off(job, Slot::clearing);
  clearing_since_ = orders_.version;
}

std::vector<Attempt> Worker::lose() {
  std::vector<Attempt> lost;
  while (!orders_.placements.empty()) {
    lost.push_back(orders_.placements.front().attempt);
    withdraw(lost.back().job);
  }
  heard_.reset();
  return lost;
}

void Worker::take_off(JobId job, Slot leaving) {
  const auto placement = std::ranges::find(orders_.placements, job,
                                           [](const Placement& one) { return one.attempt.job; });
  invariant(placement != orders_.placements.end(), "a running job has a placement");
  for (const int slot : placement->slots) {
    slots_[slot] = leaving;
  }
  orders_.placements.erase(placement);
  ++orders_.version;
}

std::optional<PinSweep> choose_hardware(const Fleet& fleet, Sweep sweep) {
  const auto workers = std::views::values(fleet);
  const auto suits = [&](const Worker& worker) { return worker.suits(sweep); };
  const auto is_slow_at_bf16 = [&](const Worker& worker) {
    return suits(worker) && !worker.capacity().bf16;
  };
  const std::optional<Device> asked = sweep.device;
  for (const Device device : {Device::gpu, Device::cpu}) {
    sweep.device = asked.value_or(device);
    if (std::ranges::any_of(workers, suits)) {
      const bool bf16 = std::ranges::none_of(workers, is_slow_at_bf16);
      return PinSweep{sweep.id, *sweep.device,
                      sweep.precision.value_or(bf16 ? Precision::bf16 : Precision::fp32)};
    }
  }
  return std::nullopt;
}

int largest_memory(const Fleet& fleet, const Sweep& sweep) {
  int largest = 0;
  for (const Worker& worker : std::views::values(fleet)) {
    if (worker.suits(sweep)) {
      largest = std::max(largest, worker.capacity().memory_for_a_rank(sweep.ranks));
    }
  }
  return largest;
}

Wait explain_shortage(const Fleet& fleet, const Sweep& sweep, const MemoryNeed& memory) {
  int largest = 0;
  bool lacks_only_memory = false;
  for (const Worker& worker : std::views::values(fleet)) {
    if (worker.suits({.device = sweep.device})) {
      largest = std::max(largest, worker.capacity().units);
      lacks_only_memory =
          lacks_only_memory || (worker.find_slots(sweep.ranks, memory.mib).empty() &&
                                !worker.find_slots(sweep.ranks, 0).empty());
    }
  }
  if (largest == 0) {
    return {sweep.device ? fmt::format("no {} worker is connected", name_of(*sweep.device))
                         : "no worker is connected"};
  }
  const bool takes_cards = sweep.device == Device::gpu && sweep.ranks > 1;
  if (largest < sweep.ranks) {
    return {fmt::format("needs {} on one worker, and the largest has {}",
                        count_of(sweep.ranks, takes_cards ? "GPU" : "slot"), largest),
            true};
  }
  if (const int available = largest_memory(fleet, sweep); available < memory.mib) {
    return {memory.explain_excess("the largest worker", available), true};
  }
  if (lacks_only_memory) {
    return {fmt::format("waiting for {:.1f} GiB of free memory a rank", memory.mib / 1024.0)};
  }
  return {"waiting for " + count_of(sweep.ranks, takes_cards ? "free GPU" : "free slot")};
}

}  // namespace emosweep
