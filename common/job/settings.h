#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <variant>

#include "common/base/enum.h"
#include "common/base/json.h"

namespace emosweep {

using SettingValue = std::variant<bool, std::int64_t, double, std::string>;

// Resolved settings by their dotted names; a flat object in JSON. Only the settings that apply are
// there: with `attention: none` there is no `heads`. The getters throw Error for one that is
// missing or of another type.
struct Settings {
  std::map<std::string, SettingValue, std::less<>> values;

  bool has(std::string_view name) const { return values.contains(name); }
  bool flag(std::string_view name) const;
  std::int64_t integer(std::string_view name) const;
  double real(std::string_view name) const;
  const std::string& text(std::string_view name) const;
  // Whether it is there with a value that is spelt so, whatever its type.
  bool is(std::string_view name, std::string_view spelling) const;

  template <NamedEnum E>
  E choice(std::string_view name) const {
    return parse_enum<E>(text(name));
  }

  bool operator==(const Settings&) const = default;
  bool operator<(const Settings& other) const { return values < other.values; }
};

void to_json(Json& json, const Settings& settings);
void from_json(const Json& json, Settings& settings);

}  // namespace emosweep
