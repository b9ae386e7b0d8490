#include "worker/agent/roster.h"

#include <algorithm>
#include <ranges>

namespace emosweep {

Roster::Actions Roster::follow(const Orders& orders) {
  Actions actions;
  if (orders.incarnation != state_.incarnation || orders.version <= state_.version) {
    return actions;
  }
  state_.version = orders.version;
  for (const Attempt attempt : std::views::keys(running_)) {
    if (!std::ranges::contains(orders.placements, attempt, &Placement::attempt)) {
      actions.stop.push_back(attempt);
    }
  }
  for (const Attempt attempt : actions.stop) {
    stopping_.insert(running_.extract(attempt));
    state_.vacated.erase(attempt);
  }
  for (const Placement& placement : orders.placements) {
    if (running_.emplace(placement.attempt, placement.slots).second) {
      actions.start.push_back(placement);
    }
    if (placement.yields || is_leaving()) {
      actions.yield.push_back(placement.attempt);
    }
  }
  return actions;
}

bool Roster::vacate(Attempt attempt) {
  const auto found = running_.find(attempt);
  if (found == running_.end()) {
    return false;
  }
  found->second.clear();
  return state_.vacated.insert(attempt).second;
}

Roster::Actions Roster::leave() {
  state_.presence = Presence::leaving;
  const auto attempts = std::views::keys(running_);
  return {.yield = {attempts.begin(), attempts.end()}};
}

Heartbeat Roster::heartbeat() const {
  Heartbeat heartbeat = state_;
  for (const std::vector<int>& slots : std::views::values(stopping_)) {
    heartbeat.clearing.insert(slots.begin(), slots.end());
  }
  return heartbeat;
}

}  // namespace emosweep
