#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/spec/setting.h"

namespace emosweep {

// Of one sweep, before duplicates are taken out.
inline constexpr std::int64_t max_jobs = 100'000;

// One axis of a grid.
struct Parameter {
  std::string name;
  std::vector<SettingValue> values;
  Field field;
};

// Not a setting, but W&B files search it like one.
const SettingSpec& seed_spec();

// Reads a `parameters` map as W&B spells it for grids.
std::vector<Parameter> read_parameters(const Field& field, const ModelSpec& model);

}  // namespace emosweep
