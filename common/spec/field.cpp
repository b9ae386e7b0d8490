#include "common/spec/field.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace emosweep {
namespace {

std::optional<bool> as_flag(const std::string& text) {
  static const std::set<std::string> yes{"true", "True", "TRUE", "yes", "Yes", "on"};
  static const std::set<std::string> no{"false", "False", "FALSE", "no", "No", "off"};
  return yes.contains(text) || no.contains(text) ? std::optional(yes.contains(text)) : std::nullopt;
}

std::optional<double> as_real(std::string_view text) {
  const auto number = parse_number<double>(text.substr(text.starts_with('+') ? 1 : 0));
  // Adding zero turns -0 into 0, so that the two make one config.
  return number && std::isfinite(*number) ? std::optional(*number + 0) : std::nullopt;
}

Json scalar_to_json(const std::string& text) {
  if (text == "true" || text == "false") {
    return text == "true";
  }
  if (const auto whole = parse_number<std::int64_t>(text)) {
    return *whole;
  }
  return as_real(text) ? Json(*as_real(text)) : Json(text);
}

}  // namespace

const std::string& Field::text() const {
  if (kind != Kind::scalar) {
    refuse("must be a single value, not {}", describe());
  }
  return scalar;
}

bool Field::flag() const {
  const auto value = as_flag(text());
  if (!value) {
    refuse("must be true or false, not {}", describe());
  }
  return *value;
}

double Field::real() const {
  const auto value = as_real(text());
  if (!value) {
    refuse("must be a number, not {}", describe());
  }
  return *value + 0.0;  // So that -0 is 0.
}

std::int64_t Field::integer() const {
  constexpr double largest_exact = 0x1p53;
  const auto value = as_real(text());
  if (!value || *value != std::trunc(*value) || std::abs(*value) >= largest_exact) {
    refuse("must be a whole number, not {}", describe());
  }
  return static_cast<std::int64_t>(*value);
}

std::int64_t Field::integer(std::int64_t min, std::int64_t max) const {
  const std::int64_t value = integer();
  if (value < min || value > max) {
    refuse("must be from {} to {}, not {}", min, max, scalar);
  }
  return value;
}

const std::vector<Field>& Field::items() const {
  if (kind != Kind::list || children.empty()) {
    refuse("must be a list of one value or more, such as [1, 2], not {}", describe());
  }
  return children;
}

const std::vector<Field>& Field::entries() const {
  if (kind != Kind::map && kind != Kind::empty) {
    refuse("must be a map of `name: value`, not {}", describe());
  }
  return children;
}

const std::string& Field::one_of(const std::vector<std::string>& choices) const {
  if (!std::ranges::contains(choices, text())) {
    refuse("cannot be {}; {}", describe(), suggest(scalar, choices));
  }
  return scalar;
}

const Field* Field::find(std::string_view name) const {
  const auto found = std::ranges::find(entries(), name, &Field::key);
  return found == children.end() || found->kind == Kind::empty ? nullptr : &*found;
}

const Field& Field::require(std::string_view name) const {
  const Field* found = find(name);
  if (found == nullptr) {
    refuse("'{}' is required", name);
  }
  return *found;
}

void Field::allow_only(const std::vector<std::string>& keys) const {
  for (const Field& entry : entries()) {
    if (!std::ranges::contains(keys, entry.key)) {
      entry.refuse("unknown key; {}", suggest(entry.key, keys));
    }
  }
}

Field& Field::entry(const std::string& name, const std::string& where) {
  const auto index = std::ranges::find(entries(), name, &Field::key) - children.cbegin();
  kind = Kind::map;
  if (index == std::ssize(children)) {
    children.push_back({.place = where, .path = name, .key = name});
  }
  return children[index];
}

void Field::put(const std::string& name, Field value) {
  value.key = name;
  Field& target = entry(name, value.place);
  target = std::move(value);
}

Field Field::holding(const SettingValue& value) const {
  const auto spell = [](const auto& held) { return fmt::to_string(held); };
  return {.kind = Kind::scalar, .place = place, .path = path, .scalar = std::visit(spell, value)};
}

Json Field::to_json() const {
  if (kind == Kind::empty) {
    return nullptr;
  }
  if (kind == Kind::scalar) {
    return quoted ? Json(scalar) : scalar_to_json(scalar);
  }
  Json json = kind == Kind::list ? Json::array() : Json::object();
  for (const Field& child : children) {
    (kind == Kind::list ? json.emplace_back() : json[child.key]) = child.to_json();
  }
  return json;
}

std::string Field::remark(std::string_view words) const {
  return fmt::format("{}: {:.200}{}{}", place, path, path.empty() ? "" : ": ", words);
}

std::string Field::describe() const {
  switch (kind) {
    case Kind::scalar:
      return quote(scalar);
    case Kind::list:
      return children.empty() ? "an empty list" : "a list";
    case Kind::map:
      return "a map";
    default:
      return "nothing";
  }
}

}  // namespace emosweep
