#pragma once

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "scheduler/core/records.h"

namespace emosweep {

// A worker as the scheduler sees it: what it has been told to run, which slots are safe to give,
// and whether it can be trusted with more.
class Worker {
 public:
  // It is not present until it is heard, and no slot is free until it has said so.
  Worker(const KnownWorker& known, std::int64_t version);

  std::int64_t incarnation() const { return orders_.incarnation; }
  const Capacity& capacity() const { return capacity_; }
  const Orders& orders() const { return orders_; }
  std::optional<Time> last_heard() const { return heard_; }
  bool runs(Attempt attempt) const;
  bool holds(const std::string& files) const { return files_.contains(files); }

  // Whether it is connected and meant to take jobs, though it may be out of service for a while.
  bool is_present() const { return heard_ && !is_drained_ && !is_leaving_; }
  bool is_drained() const { return is_drained_; }
  // Why it is out of service, if it is.
  const std::optional<std::string>& outage() const { return outage_; }
  int count_failures() const { return std::ssize(failures_); }

  std::vector<int> free_slots() const;
  int count_free_slots() const { return std::ranges::count(slots_, Slot::free); }
  // The most ranks, of `memory_mib` each, that it could run if it were idle.
  int most_ranks(int memory_mib) const;
  // Empty if there is no room now. Unless it is `alone`, each rank takes a whole unit.
  std::vector<int> find_slots(int ranks, int memory_mib, bool alone) const;
  // As it will be once what is yielding or being cleared has gone. Empty if nothing is.
  std::optional<Worker> once_cleared() const;

  void hear(Time now);
  void hear(const Heartbeat& heartbeat, Time now);
  void forget_hearing() { heard_.reset(); }
  void drain(bool is_drained) { is_drained_ = is_drained; }

  void start(const Placement& placement, const std::string& files);
  // Returns whether that changes its orders.
  bool ask_to_yield(JobId job);
  // Frees the attempt's slots, though it stays in the orders. Returns whether it had any.
  bool vacate(Attempt attempt);
  // The worker has reported the job's processes gone, so its slots are free at once.
  void release(JobId job);
  // The job's slots stay out of use until a heartbeat shows that the worker has cleared them.
  void withdraw(JobId job);

  // Once several jobs in a row have failed on it, it is out of service for `first_outage`, and for
  // twice as long each time that the next one fails too.
  void note_failure(const Job& job, const std::string& reason, Time now, Duration first_outage);
  void note_success();
  // The sweep's failures have proved to be its own.
  void forgive(SweepId sweep);
  // Returns whether an outage has just ended.
  bool pass_time(Time now);

 private:
  enum class Slot { free, taken, clearing };

  std::vector<int> free_slots_with_room(int ranks, int memory_mib) const;
  std::vector<Placement>::iterator placement_of(JobId job);
  void take_off(JobId job, Slot leaving);

  Capacity capacity_;
  Orders orders_;
  std::optional<Time> heard_;
  bool is_drained_;
  bool is_leaving_ = false;
  std::set<std::string> files_;
  std::vector<Slot> slots_;
  std::vector<double> memory_mib_;  // What each slot holds, unless it is free.
  std::int64_t clearing_since_;  // Heartbeats from before this version say nothing of those slots.

  // Since its last success:
  std::set<std::pair<SweepId, JobId>> failures_;
  int outages_ = 0;
  std::optional<std::string> outage_;
  Time outage_ends_;
};

// `first`, doubled `times` times, but to no more than 64 times its length.
constexpr Duration back_off(Duration first, int times) {
  return first * (1 << std::min(times, 6));
}

}  // namespace emosweep
