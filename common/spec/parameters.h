#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "common/spec/distribution.h"
#include "common/spec/setting.h"

namespace emosweep {

// Of one sweep, before duplicates are taken out.
inline constexpr std::int64_t max_jobs = 100'000;

// One axis of a search. In a grid it always has `values`.
struct Parameter {
  std::string name;
  Field field;
  std::vector<SettingValue> values;
  std::vector<double> edges;                 // The quantile at which each of `values` ends.
  std::optional<Distribution> distribution;  // In their place.

  // The value at a quantile from 0 to 1.
  SettingValue at(double quantile) const;

  // The quantiles that give the value: from the first to the second. Empty if none does.
  std::optional<std::pair<double, double>> span_of(const SettingValue& value) const;

  // Whether neighbouring quantiles give neighbouring values.
  bool is_ordered() const;
};

// Not a setting, but W&B files search it like one.
const SettingSpec& seed_spec();

// Reads a `parameters` map as W&B spells it.
std::vector<Parameter> read_parameters(const Field& field, const ModelSpec& model, bool is_grid);

}  // namespace emosweep
