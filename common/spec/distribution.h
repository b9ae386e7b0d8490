#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "common/spec/setting.h"

namespace emosweep {

// Of a setting that is a number, as W&B spells it, and cut off where the setting's domain ends.
class Distribution {
 public:
  // Reads a parameter's map. Throws InputError.
  Distribution(const Field& field, const SettingSpec& spec);

  // The value at a quantile from 0 to 1.
  SettingValue at(double quantile) const;

  // The quantiles that give the value: from the first to the second.
  std::pair<double, double> span_of(double value) const;

  // Throws InputError unless it has evenly spaced values, as a grid needs.
  std::vector<SettingValue> grid(const Field& field, const SettingSpec& spec) const;

  // The share of the distribution that lies outside the domain, and is never drawn.
  double share_cut_off() const { return 1 - (last_ - first_); }

  static std::vector<std::string> names();

 private:
  enum class Shape { uniform, normal, beta };

  void read_shape(const Field& field, std::string_view family);
  void cut_to(double low, double high);
  double cumulative(double value) const;
  double inverse(double probability) const;

  std::string name_;
  Shape shape_ = Shape::uniform;
  double a_ = 0;  // With `b_`: the ends, the mean and the deviation, or beta's two shapes.
  double b_ = 1;
  bool is_logarithmic_ = false;  // The shape is that of the values' logarithms.
  double step_ = 0;              // Values are its multiples, unless it is 0.
  bool is_whole_;
  double low_ = 0;  // The least and the greatest value.
  double high_ = 0;
  double first_ = 0;  // The probabilities between which it is drawn.
  double last_ = 1;
};

}  // namespace emosweep
