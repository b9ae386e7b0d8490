#include "scheduler/core/fleet.h"

#include <algorithm>
#include <ranges>
#include <tuple>

#include "common/base/words.h"

namespace emosweep {
namespace {

bool is_of_kind(const Worker& worker, const Sweep& sweep) {
  return worker.capacity().device == sweep.device.value_or(worker.capacity().device);
}

auto suitable(const Fleet& fleet, const Sweep& sweep) {
  return fleet | std::views::filter([&](const Fleet::value_type& entry) {
           return entry.second.is_present() && is_of_kind(entry.second, sweep);
         });
}

std::vector<Room> find_one_worker(const Fleet& fleet, const Sweep& sweep, const Job& job,
                                  const std::set<WorkerId>& closed) {
  std::vector<Room> best;
  std::tuple<int, bool, int> best_merit;
  for (const auto& [id, worker] : suitable(fleet, sweep)) {
    const int free = worker.count_free_slots();
    if (free == 0 || worker.outage() || closed.contains(id)) {
      continue;
    }
    const std::tuple merit(-worker.count_failures(), worker.holds(job.files), free);
    if (!best.empty() && merit <= best_merit) {
      continue;
    }
    if (auto slots = worker.find_slots(sweep.ranks, job.memory.mib, sweep.ranks == 1);
        !slots.empty()) {
      best = {{id, std::move(slots), sweep.ranks}};
      best_merit = merit;
    }
  }
  return best;
}

// On as few as it can.
std::vector<Room> find_several_workers(const Fleet& fleet, const Sweep& sweep, int memory_mib,
                                       const std::set<WorkerId>& closed) {
  std::vector<Room> rooms;
  for (const auto& [id, worker] : suitable(fleet, sweep)) {
    const bool takes_part = worker.capacity().spans && !worker.outage() && !closed.contains(id);
    int ranks = takes_part ? std::min(sweep.ranks, worker.capacity().units) : 0;
    while (ranks > 0 && worker.find_slots(ranks, memory_mib, /*alone=*/false).empty()) {
      --ranks;
    }
    rooms.push_back({id, {}, ranks});
  }
  std::ranges::stable_sort(rooms, std::greater(), &Room::ranks);
  int left = sweep.ranks;
  for (Room& room : rooms) {
    room.ranks = std::min(room.ranks, left);
    left -= room.ranks;
    room.slots = fleet.at(room.worker).find_slots(room.ranks, memory_mib, /*alone=*/false);
  }
  std::erase_if(rooms, [&](const Room& room) { return room.ranks == 0 || left > 0; });
  return rooms;
}

Wait explain_too_small(const Fleet& fleet, const Sweep& sweep, const MemoryNeed& memory) {
  int units = 0;
  int available = 0;
  for (const auto& [id, worker] : suitable(fleet, sweep)) {
    const Capacity& capacity = worker.capacity();
    units = std::max(units, capacity.units);
    if (capacity.spans || capacity.units >= sweep.ranks) {
      available =
          std::max(available, capacity.memory_for_a_rank(std::min(capacity.units, sweep.ranks)));
    }
  }
  if (units == 0) {
    const bool is_drained = std::ranges::any_of(std::views::values(fleet), [&](const Worker& one) {
      return one.last_heard() && one.is_drained() && is_of_kind(one, sweep);
    });
    return {fmt::format("no {}worker is connected{}",
                        sweep.device ? fmt::format("{} ", name_of(*sweep.device)) : "",
                        is_drained ? " but drained ones" : "")};
  }
  if (can_hold(fleet, sweep, 0)) {
    return {memory.explain_excess("the largest worker", available), true};
  }
  return {fmt::format("needs {}, and the largest worker has {}; workers that are started with "
                      "--advertise can share a job",
                      count_of(sweep.ranks, sweep.device == Device::gpu ? "GPU" : "slot"), units),
          true};
}

}  // namespace

std::optional<PinSweep> choose_hardware(const Fleet& fleet, Sweep sweep) {
  const std::optional<Device> asked = sweep.device;
  for (const Device device : {Device::gpu, Device::cpu}) {
    sweep.device = asked.value_or(device);
    if (can_hold(fleet, sweep, 0)) {
      auto workers = suitable(fleet, sweep);
      const bool bf16 = std::ranges::all_of(workers, [&](const Fleet::value_type& entry) {
        const Capacity& capacity = entry.second.capacity();
        return capacity.bf16 || (capacity.units < sweep.ranks && !capacity.spans);
      });
      return PinSweep{sweep.id, *sweep.device,
                      sweep.precision.value_or(bf16 ? Precision::bf16 : Precision::fp32)};
    }
  }
  return std::nullopt;
}

bool can_hold(const Fleet& fleet, const Sweep& sweep, int memory_mib) {
  if (!must_span(fleet, sweep, memory_mib)) {
    return true;
  }
  int together = 0;
  for (const auto& [id, worker] : suitable(fleet, sweep)) {
    together += worker.capacity().spans ? worker.most_ranks(memory_mib) : 0;
  }
  return together >= sweep.ranks;
}

bool must_span(const Fleet& fleet, const Sweep& sweep, int memory_mib) {
  auto workers = suitable(fleet, sweep);
  return std::ranges::none_of(workers, [&](const Fleet::value_type& entry) {
    return entry.second.most_ranks(memory_mib) >= sweep.ranks;
  });
}

std::vector<Room> find_room(const Fleet& fleet, const Sweep& sweep, const Job& job, bool spans,
                            const std::set<WorkerId>& closed) {
  return spans ? find_several_workers(fleet, sweep, job.memory.mib, closed)
               : find_one_worker(fleet, sweep, job, closed);
}

Wait explain_shortage(const Fleet& fleet, const Sweep& sweep, const Job& job) {
  if (!can_hold(fleet, sweep, job.memory.mib)) {
    return explain_too_small(fleet, sweep, job.memory);
  }
  const bool spans = must_span(fleet, sweep, job.memory.mib);
  if (!find_room(fleet, sweep, job, spans, {}).empty()) {
    return {"the free slots are kept for a job that goes first"};
  }
  if (!find_room(fleet, sweep, {}, spans, {}).empty()) {
    return {fmt::format("waiting for {:.1f} GiB of free memory a rank", job.memory.mib / 1024.0)};
  }
  const bool takes_cards = sweep.device == Device::gpu && sweep.ranks > 1;
  std::string reason =
      "waiting for " + count_of(sweep.ranks, takes_cards ? "free GPU" : "free slot");
  for (const auto& [id, worker] : suitable(fleet, sweep)) {
    if (worker.outage()) {
      return {fmt::format("{}; worker {} is out of service: {}", reason, id, *worker.outage())};
    }
  }
  return {std::move(reason)};
}

}  // namespace emosweep
