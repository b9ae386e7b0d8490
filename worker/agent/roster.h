#pragma once

#include <map>
#include <vector>

#include "common/job/placement.h"

namespace emosweep {

// What a worker should be running, by the scheduler's orders. It does no I/O and reads no clock.
class Roster {
 public:
  // To be carried out in this order.
  struct Actions {
    std::vector<Attempt> stop;
    std::vector<Placement> start;
    std::vector<Attempt> yield;  // It may have been said before.
  };

  explicit Roster(std::int64_t incarnation) : state_{.incarnation = incarnation} {}

  // An attempt that has ended stays until the orders drop it, so that it is never started twice.
  Actions follow(const Orders& orders);
  // The attempt's processes are gone, and it will start no more. Returns whether that is news.
  bool vacate(Attempt attempt);
  // The processes of an attempt that was stopped are gone.
  void clear(Attempt attempt) { stopping_.erase(attempt); }
  // Nothing old can come over a new connection, and the scheduler may be another.
  void forget_version() { state_.version = 0; }
  // From now on all that it has or is given yields.
  Actions leave();

  bool is_leaving() const { return state_.presence == Presence::leaving; }
  bool is_idle() const { return running_.empty(); }
  int count_vacated() const { return std::ssize(state_.vacated); }
  Heartbeat heartbeat() const;

 private:
  Heartbeat state_;
  std::map<Attempt, std::vector<int>> running_;  // With the slots that they hold.
  std::map<Attempt, std::vector<int>> stopping_;
};

}  // namespace emosweep
