#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "common/job/task.h"
#include "common/spec/search.h"
#include "scheduler/search/trial.h"

namespace emosweep {

// How a sweep's results decide which of its jobs run.
struct Strategy {
  Objective objective;
  Limits limits;
  std::map<std::string, std::int64_t> budgets;  // As in Plan.
};
EMOSWEEP_JSON(Strategy, objective, limits, budgets)

struct Steps {
  std::vector<JobsStopped> stops;
  std::map<std::string, std::int64_t> to_come;  // How many more configs each variant is to get.
  std::vector<std::string> wanting;             // The variants that should get one now.
  std::optional<std::string> ending;            // Why a search has ended early.
};

// Those with a config whose seeds have all succeeded, with a mean that reaches the target.
std::set<std::string> variants_at_target(const Strategy& strategy, std::span<const Trial> trials);

// What to do about a sweep as it stands after `seconds` of running. It depends on nothing else, so
// a search has no state to lose, and a step that was missed is taken the next time.
Steps steer(const Strategy& strategy, std::span<const Trial> trials, double seconds);

}  // namespace emosweep
