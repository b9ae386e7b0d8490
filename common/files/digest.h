#pragma once

#include <compare>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include "common/base/json.h"

namespace emosweep {

// A SHA-256 in lower-case hex, and so always safe as a file's name.
class Digest {
 public:
  Digest() : hex_(64, '0') {}

  static Digest of(std::string_view bytes);
  static Digest of_file(const std::filesystem::path& path);
  static bool is_one(std::string_view hex);
  // Throws InputError.
  static Digest parse(std::string_view hex);

  const std::string& hex() const { return hex_; }
  auto operator<=>(const Digest&) const = default;

 private:
  std::string hex_;
};

void to_json(Json& json, const Digest& digest);
void from_json(const Json& json, Digest& digest);

// A job's inputs or outputs, by `file_name`.
using Files = std::map<std::string, Digest>;

}  // namespace emosweep
