#include "common/spec/setting.h"

#include <algorithm>

#include "common/base/overloaded.h"

namespace emosweep {

bool Condition::holds(const Settings& settings) const {
  return std::ranges::any_of(values,
                             [&](const std::string& value) { return settings.is(setting, value); });
}

SettingValue SettingSpec::read(const Field& field) const {
  const auto within = [&](auto value, auto range) -> SettingValue {
    if (value < range.min || value > range.max) {
      field.refuse("must be from {} to {}, not {}", range.min, range.max, field.scalar);
    }
    return value;
  };
  const auto integer = [&](domain::Integer range) -> SettingValue {
    if (range.word.empty() || parse_number<double>(field.text())) {
      return within(field.integer(), range);
    }
    if (field.text() != range.word) {
      field.refuse("must be a whole number or '{}', not {}", range.word, field.describe());
    }
    return field.text();
  };
  const auto encoder_name = [&](domain::EncoderName) -> SettingValue {
    if (!is_encoder_name(field.text())) {
      field.refuse(
          "must be a name such as FacebookAI/roberta-base, not {}; `emosweep encoder add` gives a "
          "folder a name",
          field.describe());
    }
    return field.text();
  };
  return std::visit(Overloaded{[&](domain::Flag) -> SettingValue { return field.flag(); }, integer,
                               [&](domain::Real range) { return within(field.real(), range); },
                               [&](const domain::Choice& choice) -> SettingValue {
                                 return field.one_of(choice.names);
                               },
                               encoder_name},
                    domain);
}

Json SettingSpec::json_schema() const {
  const auto bounded = [](const char* type, auto range) {
    return Json{{"type", type}, {"minimum", range.min}, {"maximum", range.max}};
  };
  const auto integer = [&](domain::Integer range) {
    const Json number = bounded("integer", range);
    return range.word.empty() ? number
                              : Json{{"anyOf", Json::array({number, {{"const", range.word}}})}};
  };
  Json schema =
      std::visit(Overloaded{[](domain::Flag) { return Json{{"type", "boolean"}}; }, integer,
                            [&](domain::Real range) { return bounded("number", range); },
                            [](const domain::Choice& choice) {
                              return Json{{"type", "string"}, {"enum", choice.names}};
                            },
                            [](domain::EncoderName) { return Json{{"type", "string"}}; }},
                 domain);
  schema["default"] = std::visit([](const auto& value) { return Json(value); }, fallback);

  std::string description = help;
  const auto describe = [&](const char* opening, const Condition& condition) {
    description +=
        fmt::format(" {} `{}`: {}.", opening, condition.setting, fmt::join(condition.values, ", "));
  };
  if (!applies.setting.empty()) {
    describe("Only with", applies);
  }
  for (const Condition& condition : unless) {
    describe("Not with", condition);
  }
  schema["description"] = description;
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
  const auto holds = [&](const Condition& condition) { return condition.holds(resolved); };
  for (const SettingSpec& spec : settings) {
    if ((spec.applies.setting.empty() || holds(spec.applies)) &&
        std::ranges::none_of(spec.unless, holds)) {
      resolved.values[spec.name] =
          given.has(spec.name) ? given.values.at(spec.name) : spec.fallback;
    }
  }
  return resolved;
}

}  // namespace emosweep
