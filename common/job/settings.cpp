#include "common/job/settings.h"

#include "common/base/error.h"

namespace emosweep {
namespace {

const SettingValue& find(const Settings& settings, std::string_view name) {
  const auto found = settings.values.find(name);
  if (found == settings.values.end()) {
    throw Error("the job has no setting '{}'", name);
  }
  return found->second;
}

template <typename T>
const T& find_as(const Settings& settings, std::string_view name) {
  const T* value = std::get_if<T>(&find(settings, name));
  if (value == nullptr) {
    throw Error("the job's setting '{}' is of the wrong type", name);
  }
  return *value;
}

SettingValue to_value(const Json& json) {
  if (json.is_boolean()) {
    return json.get<bool>();
  }
  if (json.is_number_integer()) {
    return json.get<std::int64_t>();
  }
  if (json.is_number_float()) {
    return json.get<double>();
  }
  return json.get<std::string>();
}

}  // namespace

bool Settings::flag(std::string_view name) const {
  return find_as<bool>(*this, name);
}

std::int64_t Settings::integer(std::string_view name) const {
  return find_as<std::int64_t>(*this, name);
}

double Settings::real(std::string_view name) const {
  // JSON does not tell 0 from 0.0.
  const auto* whole = std::get_if<std::int64_t>(&find(*this, name));
  return whole != nullptr ? static_cast<double>(*whole) : find_as<double>(*this, name);
}

const std::string& Settings::text(std::string_view name) const {
  return find_as<std::string>(*this, name);
}

bool Settings::is(std::string_view name, std::string_view spelling) const {
  return has(name) && std::visit([](const auto& held) { return fmt::to_string(held); },
                                 find(*this, name)) == spelling;
}

void to_json(Json& json, const Settings& settings) {
  json = Json::object();
  for (const auto& [name, value] : settings.values) {
    json[name] = std::visit([](const auto& held) { return Json(held); }, value);
  }
}

void from_json(const Json& json, Settings& settings) {
  settings = {};
  for (const auto& [name, value] : json.items()) {
    settings.values.emplace(name, to_value(value));
  }
}

}  // namespace emosweep
