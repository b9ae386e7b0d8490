#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include <nlohmann/json.hpp>

#include "common/base/enum.h"
#include "common/base/error.h"
#include "common/base/ids.h"

namespace emosweep {

using Json = nlohmann::json;

// Prefer these two to Json::parse and Json::dump, which cost every file that calls them seconds of
// compile time. Parsing throws InputError. Dumping replaces bytes that are not UTF-8.
Json parse_json(std::string_view text);
std::string dump_json(const Json& json, int indent = -1);

// A variant of such structs is written as {"<tag>": {...}}.
template <typename T>
concept Tagged = requires { std::string_view(T::tag); };

}  // namespace emosweep

// Gives a struct a JSON form with one key for each listed member. All keys are required.
#define EMOSWEEP_JSON NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE

template <emosweep::NamedEnum E>
struct nlohmann::adl_serializer<E> {
  static void to_json(json& out, E value) { out = emosweep::name_of(value); }
  static void from_json(const json& in, E& value) {
    value = emosweep::parse_enum<E>(in.get<std::string>());
  }
};

template <typename Tag>
struct nlohmann::adl_serializer<emosweep::Id<Tag>> {
  static void to_json(json& out, emosweep::Id<Tag> id) { out = id.value; }
  static void from_json(const json& in, emosweep::Id<Tag>& id) { in.get_to(id.value); }
};

template <typename T>
struct nlohmann::adl_serializer<std::optional<T>> {
  static void to_json(json& out, const std::optional<T>& value) {
    out = value ? json(*value) : json();
  }
  static void from_json(const json& in, std::optional<T>& value) {
    value = in.is_null() ? std::nullopt : std::optional(in.get<T>());
  }
};

template <emosweep::Tagged... Ts>
struct nlohmann::adl_serializer<std::variant<Ts...>> {
  static void to_json(json& out, const std::variant<Ts...>& value) {
    std::visit([&]<typename T>(const T& held) { out[std::string(T::tag)] = held; }, value);
  }
  static void from_json(const json& in, std::variant<Ts...>& value) {
    const bool known =
        ((in.contains(Ts::tag) && (value = in.at(Ts::tag).template get<Ts>(), true)) || ...);
    if (!known) {
      throw emosweep::InputError("a message is of no known kind");
    }
  }
};
