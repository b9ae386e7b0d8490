#include "scheduler/api/mlflow/message.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/base/words.h"

namespace emosweep::mlflow {
namespace {

const std::string& checked_text(std::string_view field, const Json& value, std::size_t longest) {
  if (!value.is_string()) {
    throw InputError("'{}' must be a string, not of type {}", field, value.type_name());
  }
  const auto& text = value.get_ref<const std::string&>();
  const auto starts_a_character = [](unsigned char byte) { return (byte & 0xc0U) != 0x80U; };
  if (std::cmp_greater(std::ranges::count_if(text, starts_a_character), longest)) {
    throw InputError("'{}' has at most {} characters, and {} has more", field, longest,
                     quote(text));
  }
  if (text.contains('\0')) {
    throw InputError("'{}' has a NUL character, which cannot be stored", field);
  }
  return text;
}

template <typename Number>
Number spelt_number(std::string_view field, const Json& value, std::string_view kind) {
  const auto* text = value.get_ptr<const std::string*>();
  if (const auto number = text != nullptr ? parse_number<Number>(*text) : std::nullopt) {
    return *number;
  }
  throw InputError("'{}' must be {}, not {}", field, kind,
                   value.is_structured() ? fmt::format("an {}", value.type_name())
                                         : quote(text != nullptr ? *text : dump_json(value)));
}

}  // namespace

Message::Message(const Json& fields) : fields_(&fields) {
  if (!fields.is_object()) {
    throw InputError("a message must be a JSON object, not of type {}", fields.type_name());
  }
}

const Json* Message::find(std::string_view field) const {
  const auto found = fields_->find(field);
  return found == fields_->end() || found->is_null() ? nullptr : &*found;
}

const Json& Message::require(std::string_view field) const {
  const Json* value = find(field);
  if (value == nullptr) {
    throw InputError("'{}' is missing", field);
  }
  return *value;
}

const Json::array_t& Message::list(std::string_view field) const {
  static const Json::array_t none;
  const Json* value = find(field);
  if (value != nullptr && !value->is_array()) {
    throw InputError("'{}' must be a list, not of type {}", field, value->type_name());
  }
  return value == nullptr ? none : value->get_ref<const Json::array_t&>();
}

std::string Message::text(std::string_view field, std::size_t longest) const {
  const std::string& text = checked_text(field, require(field), longest);
  if (text.empty()) {
    throw InputError("'{}' is empty", field);
  }
  return text;
}

std::string Message::any_text(std::string_view field, std::size_t longest) const {
  return has(field) ? checked_text(field, require(field), longest) : "";
}

std::int64_t Message::integer(std::string_view field) const {
  const Json& value = require(field);
  const bool fits = value.is_number_unsigned()
                        ? std::in_range<std::int64_t>(value.get<std::uint64_t>())
                        : value.is_number_integer();
  return fits ? value.get<std::int64_t>()
              : spelt_number<std::int64_t>(field, value, "a whole number of 64 bits");
}

std::optional<std::int64_t> Message::integer(std::string_view field, std::int64_t least,
                                             std::int64_t most) const {
  const auto number = has(field) ? std::optional(integer(field)) : std::nullopt;
  if (number && (*number < least || *number > most)) {
    throw InputError("'{}' must be from {} to {}, not {}", field, least, most, *number);
  }
  return number;
}

double Message::real(std::string_view field) const {
  const Json& value = require(field);
  return value.is_number() ? value.get<double>() : spelt_number<double>(field, value, "a number");
}

std::vector<std::string> Message::texts(std::string_view field) const {
  std::vector<std::string> texts;
  for (const Json& item : list(field)) {
    texts.push_back(checked_text(field, item, longest_value));
  }
  return texts;
}

std::vector<Message> Message::messages(std::string_view field) const {
  const Json::array_t& items = list(field);
  return {items.begin(), items.end()};
}

Texts Message::pairs(std::string_view field) const {
  Texts pairs;
  for (const Message& pair : messages(field)) {
    pairs[pair.text("key")] = pair.any_text("value");
  }
  return pairs;
}

Json write_real(double value) {
  if (std::isinf(value)) {
    return value > 0 ? "Infinity" : "-Infinity";
  }
  return std::isnan(value) ? Json("NaN") : Json(value);
}

Json write_pairs(const Json& object) {
  Json pairs = Json::array();
  for (const auto& [key, value] : object.items()) {
    Json& pair = pairs.emplace_back();
    pair["key"] = key;
    pair["value"] = value;
  }
  return pairs;
}

}  // namespace emosweep::mlflow
