#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/job/task.h"
#include "common/spec/sweep_file.h"

namespace emosweep {

// What a plan depends on outside the file.
struct PlanContext {
  bool has_neutral = false;
  std::string usual_metric;
  // The feature width of a Hugging Face encoder. Throws InputError if there is no such encoder.
  std::function<int(const std::string& name)> encoder_width;
};

struct Config {
  std::string model;
  Settings settings;
  std::vector<std::string> variants;  // More than one if they come to the same settings.
  std::size_t encoding = 0;           // An index into Plan::encodings.
};

// There is an encode job for each encoding, and a train job for each config and seed.
struct Plan {
  Objective objective;
  std::optional<Precision> precision;  // Unless it is left to the hardware.
  std::vector<Settings> encodings;
  std::vector<Config> configs;
  std::vector<std::int64_t> seeds;
  std::vector<std::string> warnings;
};

// Expands the grid and makes the last checks. Throws InputError.
Plan plan_sweep(const SweepFile& file, const PlanContext& context);

}  // namespace emosweep
