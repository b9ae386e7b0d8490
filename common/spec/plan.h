#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/job/task.h"
#include "common/spec/config.h"

namespace emosweep {

// There is a train job for each config and seed, and an encode job for each of their encodings.
struct Plan {
  Objective objective;
  std::optional<Precision> precision;  // Unless it is left to the hardware.
  std::vector<Config> configs;
  // For `bayes`, whose `configs` are only its first ones: how many each variant is to have.
  std::map<std::string, std::int64_t> budgets;
  std::int64_t upcoming = 0;  // The train jobs that that leaves to add.
  std::vector<std::string> warnings;
};

// Expands the search and makes the last checks. For `known`, see Expansion. Throws InputError.
Plan plan_sweep(const SweepFile& file, const PlanContext& context, std::vector<Config> known = {});

}  // namespace emosweep
