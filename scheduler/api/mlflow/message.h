#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/json.h"

namespace emosweep::mlflow {

using Texts = std::map<std::string, std::string>;

inline constexpr std::size_t longest_key = 250;
inline constexpr std::size_t longest_value = 8000;

// A view of a protobuf message in its JSON form, in which a number may also be spelt as a string
// and unknown fields are ignored. What reads it throws InputError, naming the field. Lengths are in
// characters.
class Message {
 public:
  explicit Message(const Json& fields);
  explicit Message(Json&&) = delete;

  bool has(std::string_view field) const { return find(field) != nullptr; }

  // These are required, and a text is not empty.
  std::string text(std::string_view field, std::size_t longest = longest_key) const;
  std::int64_t integer(std::string_view field) const;
  double real(std::string_view field) const;
  Message message(std::string_view field) const { return Message(require(field)); }

  // These are empty if they are missing.
  std::string any_text(std::string_view field, std::size_t longest = longest_value) const;
  std::vector<std::string> texts(std::string_view field) const;
  std::vector<Message> messages(std::string_view field) const;
  // A list of {key, value}, of which the last for a key counts.
  Texts pairs(std::string_view field) const;

  std::optional<std::int64_t> integer(std::string_view field, std::int64_t least,
                                      std::int64_t most) const;
  // Older clients send it as `run_uuid`.
  std::string run_id() const { return text(has("run_uuid") ? "run_uuid" : "run_id"); }

 private:
  const Json* find(std::string_view field) const;
  const Json& require(std::string_view field) const;
  const Json::array_t& list(std::string_view field) const;

  const Json* fields_;
};

// A number, or "NaN", "Infinity" or "-Infinity".
Json write_real(double value);

// An object's entries as a list of {key, value}.
Json write_pairs(const Json& object);

}  // namespace emosweep::mlflow
