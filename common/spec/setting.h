#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "common/job/encoder.h"
#include "common/job/memory.h"
#include "common/job/settings.h"
#include "common/spec/field.h"

namespace emosweep {

// The values that a setting may take. Ranges include their ends.
namespace domain {
struct Flag {};
struct Integer {
  std::int64_t min;
  std::int64_t max;
  std::string_view word;  // One that it may be in place of a number.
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

// That another setting applies, and has one of these values.
struct Condition {
  std::string setting;
  std::vector<std::string> values;

  bool holds(const Settings& settings) const;
};

struct SettingSpec {
  std::string name;
  Domain domain;
  SettingValue fallback;
  std::string help;
  Condition applies;  // Always, if it names no setting.
  std::vector<Condition> unless;

  SettingValue read(const Field& field) const;
  Json json_schema() const;
};

// The sizes that a config will meet.
struct Scale {
  EncoderShape encoder;         // If it is no RoBERTa, only the width counts.
  std::int64_t utterances = 0;  // Of the whole dataset.
  double dialogue_length = 1;   // The mean, in the training split.
};

// About a config. It points to the first of `settings` that the sweep file mentions.
struct Remark {
  std::vector<std::string_view> settings;
  std::string text;
};

struct Assessment {
  MemoryNeed memory;
  std::optional<Remark> refusal;
  std::optional<Remark> warning;
};

struct ModelSpec {
  std::string name;
  std::vector<SettingSpec> settings;
  std::map<std::string, Settings> presets;
  bool reads_text = false;  // Otherwise it reads the features that an encode job makes.
  Assessment (*assess)(const Settings&, const Scale&) = nullptr;

  // Refuses `where` if the model has no such setting.
  const SettingSpec& setting(std::string_view dotted_name, const Field& where) const;

  // The defaults under the given settings, less those that do not apply.
  Settings resolve(const Settings& given) const;
};

}  // namespace emosweep
