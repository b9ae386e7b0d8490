#pragma once

#include <compare>
#include <cstdint>
#include <set>
#include <vector>

#include "common/base/ids.h"
#include "common/job/hardware.h"

// What the scheduler and a worker tell each other of who runs what.

namespace emosweep {

struct Attempt {
  JobId job;
  int number = 0;  // From 1.

  auto operator<=>(const Attempt&) const = default;
};
EMOSWEEP_JSON(Attempt, job, number)

inline constexpr int max_slots = 1024;

// What a worker lends. Slot i lies on unit i % units. A unit is a GPU, or on a CPU the slot's own
// cores. One rank takes any slot; several take a whole unit each.
struct Capacity {
  Device device = Device::cpu;
  int slots = 0;
  int units = 0;
  bool bf16 = false;
  int memory_mib = 0;  // Of each GPU, or on a CPU of the whole machine.
  bool spans = false;  // It has an address at which other workers' ranks may reach its own.

  // The most that each of a job's ranks can have.
  int memory_for_a_rank(int ranks) const {
    return device == Device::gpu ? memory_mib : memory_mib / ranks;
  }
};
EMOSWEEP_JSON(Capacity, device, slots, units, bf16, memory_mib, spans)

// One worker's part of an attempt.
struct Placement {
  Attempt attempt;
  std::vector<int> slots;
  Precision precision = Precision::fp32;
  int memory_mib = 0;  // Set aside for all of its ranks together.
  int first_rank = 0;
  int ranks = 1;
  int squeeze = 0;      // How many times its micro-batches are halved.
  bool yields = false;  // It is to take a checkpoint and end.

  bool operator==(const Placement&) const = default;
};
EMOSWEEP_JSON(Placement, attempt, slots, precision, memory_mib, first_rank, ranks, squeeze, yields)

// All that a worker should be running: it starts what is new here and stops what is missing. A
// later version replaces an earlier one, so orders may be lost, repeated or late.
struct Orders {
  static constexpr std::string_view tag = "orders";
  std::int64_t incarnation = 0;  // Of the worker that they are for.
  std::int64_t version = 0;
  std::vector<Placement> placements;
};
EMOSWEEP_JSON(Orders, incarnation, version, placements)

// A worker that is shutting down is `leaving` while its attempts yield, and then `gone`.
enum class Presence { serving, leaving, gone };
constexpr auto names_of(Presence) {
  return std::to_array<std::string_view>({"serving", "leaving", "gone"});
}

struct Heartbeat {
  static constexpr std::string_view tag = "heartbeat";
  std::int64_t incarnation = 0;  // Rises with every start of the worker.
  std::int64_t version = 0;      // Of the orders that it is following.
  std::set<int> clearing;        // Slots on which an attempt that it has stopped still lives.
  Presence presence = Presence::serving;
  // Their processes here are gone for good, so they need no slots while their files go up.
  std::set<Attempt> vacated;
};
EMOSWEEP_JSON(Heartbeat, incarnation, version, clearing, presence, vacated)

}  // namespace emosweep
