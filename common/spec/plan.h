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
  Json dataset;  // As `describe_dataset` gives it.
  // Of a RoBERTa, by its name. Throws InputError if there is no such encoder.
  std::function<EncoderShape(const std::string& name)> encoder_shape;
};

struct Encoding {
  Settings settings;
  MemoryNeed memory;
};

struct Config {
  const ModelSpec* model;
  Settings settings;
  std::vector<std::string> variants;    // More than one if they come to the same settings.
  std::optional<std::size_t> encoding;  // An index into Plan::encodings, if it needs an encode job.
  MemoryNeed memory;
};

// There is an encode job for each encoding, and a train job for each config and seed.
struct Plan {
  Objective objective;
  std::optional<Precision> precision;  // Unless it is left to the hardware.
  std::vector<Encoding> encodings;
  std::vector<Config> configs;
  std::vector<std::int64_t> seeds;
  std::vector<std::string> warnings;
};

// Expands the grid and makes the last checks. Throws InputError.
Plan plan_sweep(const SweepFile& file, const PlanContext& context);

}  // namespace emosweep
