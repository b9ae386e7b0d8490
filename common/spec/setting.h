#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "common/job/settings.h"
#include "common/spec/field.h"

namespace emosweep {

// The values that a setting may take. Ranges include their ends.
namespace domain {
struct Flag {};
struct Integer {
  std::int64_t min;
  std::int64_t max;
};
struct Real {
  double min;
  double max;
};
struct Choice {
  std::vector<std::string> names;
};
struct EncoderName {};
}  // namespace domain

using Domain =
    std::variant<domain::Flag, domain::Integer, domain::Real, domain::Choice, domain::EncoderName>;

// A setting applies when another has one of these values, or always if none is named.
struct Condition {
  std::string setting;
  std::vector<std::string> values;
};

struct SettingSpec {
  std::string name;
  Domain domain;
  SettingValue fallback;
  std::string help;
  Condition applies;

  SettingValue read(const Field& field) const;
  Json json_schema() const;
};

struct ModelSpec {
  std::string name;
  std::vector<SettingSpec> settings;
  std::map<std::string, Settings> presets;

  // Refuses `where` if the model has no such setting.
  const SettingSpec& setting(std::string_view dotted_name, const Field& where) const;

  // The defaults under the given settings, less those that do not apply.
  Settings resolve(const Settings& given) const;
};

}  // namespace emosweep
