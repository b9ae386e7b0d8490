#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "scheduler/core/events.h"

namespace emosweep {

// A worker as the scheduler sees it: what it has been told to run, and which slots are safe to
// give.
class Worker {
 public:
  // It is not present until it is heard, and no slot is free until it has said so.
  Worker(const KnownWorker& known, std::int64_t version);

  std::int64_t incarnation() const { return orders_.incarnation; }
  const Capacity& capacity() const { return capacity_; }
  const Orders& orders() const { return orders_; }
  std::optional<Time> last_heard() const { return heard_; }
  bool runs(Attempt attempt) const;

  // Whether it is present, and large enough for the sweep's jobs when it is idle.
  bool suits(const Sweep& sweep) const;
  std::vector<int> free_slots() const;
  // For that many ranks, of `memory_mib` each. Empty if there is no room now.
  std::vector<int> find_slots(int ranks, int memory_mib) const;

  void hear(Time now);
  void hear(const Heartbeat& heartbeat, Time now);

  void start(const Placement& placement);
  // The worker has reported the job's processes gone, so its slots are free at once.
  void release(JobId job);
  // The job's slots stay out of use until a heartbeat shows that the worker has cleared them.
  void withdraw(JobId job);
  // Withdraws and returns all of its attempts.
  std::vector<Attempt> lose();

 private:
  enum class Slot { free, taken, clearing };

  std::vector<int> free_slots_with_room(int ranks, int memory_mib) const;
  void take_off(JobId job, Slot leaving);

  Capacity capacity_;
  Orders orders_;
  std::optional<Time> heard_;
  std::vector<Slot> slots_;
  std::vector<double> memory_mib_;  // What each slot holds, unless it is free.
  std::int64_t clearing_since_;  // Heartbeats from before this version say nothing of those slots.
};

using Fleet = std::map<WorkerId, Worker>;

// Settles what the sweep leaves open: a GPU if a worker has one, and bf16 if all suitable workers
// have it. Empty while no worker suits the sweep.
std::optional<PinSweep> choose_hardware(const Fleet& fleet, Sweep sweep);

// The most memory that a worker that suits the sweep can give each rank.
int largest_memory(const Fleet& fleet, const Sweep& sweep);

// Why a job of the sweep has not started, were it ready.
Wait explain_shortage(const Fleet& fleet, const Sweep& sweep, const MemoryNeed& memory);

}  // namespace emosweep
