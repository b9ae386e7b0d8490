#include "common/spec/setting.h"

#include <algorithm>

#include "common/base/overloaded.h"
#include "common/job/task.h"

namespace emosweep {

SettingValue SettingSpec::read(const Field& field) const {
  const auto within = [&](auto value, auto range) -> SettingValue {
    if (range.min == range.max && value != range.min) {
      field.refuse("must be {}, not {}. {}", range.min, field.scalar, help);
    }
    if (value < range.min || value > range.max) {
      field.refuse("must be from {} to {}, not {}", range.min, range.max, field.scalar);
    }
    return value;
  };
  const auto encoder_name = [&](domain::EncoderName) -> SettingValue {
    if (!is_encoder_name(field.text())) {
      field.refuse("must be {} or a Hugging Face name such as FacebookAI/roberta-base, not {}",
                   ngrams_encoder, field.describe());
    }
    return field.text();
  };
  return std::visit(
      Overloaded{
          [&](domain::Flag) -> SettingValue { return field.flag(); },
          [&](domain::Integer range) { return within(field.integer(), range); },
          [&](domain::Real range) { return within(field.real(), range); },
          [&](const domain::Choice& choice) -> SettingValue { return field.one_of(choice.names); },
          encoder_name},
      domain);
}

Json SettingSpec::json_schema() const {
  const auto bounded = [](const char* type, auto range) {
    return Json{{"type", type}, {"minimum", range.min}, {"maximum", range.max}};
  };
  Json schema =
      std::visit(Overloaded{[](domain::Flag) { return Json{{"type", "boolean"}}; },
                            [&](domain::Integer range) { return bounded("integer", range); },
                            [&](domain::Real range) { return bounded("number", range); },
                            [](const domain::Choice& choice) {
                              return Json{{"type", "string"}, {"enum", choice.names}};
                            },
                            [](domain::EncoderName) { return Json{{"type", "string"}}; }},
                 domain);
  schema["default"] = std::visit([](const auto& value) { return Json(value); }, fallback);
  schema["description"] = applies.setting.empty()
                              ? help
                              : fmt::format("{} Only with `{}`: {}.", help, applies.setting,
                                            fmt::join(applies.values, ", "));
  return schema;
}

const SettingSpec& ModelSpec::setting(std::string_view dotted_name, const Field& where) const {
  std::vector<std::string> names;
  for (const SettingSpec& spec : settings) {
    if (spec.name == dotted_name) {
      return spec;
    }
    names.push_back(spec.name);
  }
  where.refuse("{} has no setting {}; {}", name, quote(dotted_name), suggest(dotted_name, names));
}

Settings ModelSpec::resolve(const Settings& given) const {
  Settings resolved;
  for (const SettingSpec& spec : settings) {
    const auto& [other, values] = spec.applies;
    if (other.empty() || std::ranges::count(values, resolved.text(other)) > 0) {
      resolved.values[spec.name] =
          given.has(spec.name) ? given.values.at(spec.name) : spec.fallback;
    }
  }
  return resolved;
}

}  // namespace emosweep
