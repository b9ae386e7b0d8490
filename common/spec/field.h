#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/base/json.h"
#include "common/base/words.h"
#include "common/job/settings.h"

namespace emosweep {

// A refusal of one field, which a form can show beside it.
class FieldError : public InputError {
 public:
  FieldError(std::string dotted_path, const std::string& message)
      : InputError("{}", message), path(std::move(dotted_path)) {}

  std::string path;  // Empty for the whole document.
};

// A value in a YAML or JSON document that knows where it was written, so that it can say what is
// wrong with it. The accessors throw InputError, with the place, if it is of another kind.
struct Field {
  enum class Kind { empty, scalar, list, map };

  Kind kind = Kind::empty;
  std::string place;  // Such as "sweep.yaml:7".
  std::string path;   // Such as "settings.lr".
  std::string key;    // Within its map.
  std::string scalar;
  bool quoted = false;
  std::vector<Field> children;

  // Resolves anchors and merge keys, and refuses a key that is given twice.
  static Field parse(const std::string& text, const std::string& file);

  // A value typed on the command line, to go under `path`.
  static Field parse_argument(const std::string& text, const std::string& place,
                              const std::string& path);

  const std::string& text() const;
  bool flag() const;
  double real() const;
  std::int64_t integer() const;  // 3e6 is one.
  std::int64_t integer(std::int64_t min, std::int64_t max) const;
  const std::vector<Field>& items() const;
  const std::vector<Field>& entries() const;  // An empty field has none.
  const std::string& one_of(const std::vector<std::string>& choices) const;

  // The map's entry, unless it is missing or empty.
  const Field* find(std::string_view name) const;
  const Field& require(std::string_view name) const;
  void allow_only(const std::vector<std::string>& keys) const;

  // The map's entry, which is added, at `where`, if it is missing.
  Field& entry(const std::string& name, const std::string& where);
  void put(const std::string& name, Field value);

  // The value as if it had been typed here.
  Field holding(const SettingValue& value) const;

  Json to_json() const;
  std::string to_yaml() const;  // With its keys in their order.

  // "<place>: <path>: <remark>"
  std::string remark(std::string_view words) const;

  template <typename... Args>
  [[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) const {
    throw FieldError(path, remark(fmt::format(format, std::forward<Args>(args)...)));
  }

  // For "must be a number, not <this>".
  std::string describe() const;
};

}  // namespace emosweep
