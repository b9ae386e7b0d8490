#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

namespace emosweep {

// Reads the entries of a zip or a tar, or the one file of a gzip, in order. An entry's name
// is only ever text: nothing is written under it. Its calls throw InputError, which says `name`.
class Archive {
 public:
  struct Entry {
    std::string name;                  // Empty for a folder or a link.
    std::uint64_t declared_bytes = 0;  // 0 if it is not known.
    bool is_free_to_skip = false;      // Otherwise passing it takes decompressing it.
  };

  // By the file's first bytes.
  static bool is_one(std::string_view head);

  Archive(const std::filesystem::path& path, std::string name);
  ~Archive();

  std::optional<Entry> next();

  // Writes the current entry. Returns its size, or stops as soon as that is above `max_bytes`.
  std::uint64_t unpack(const std::filesystem::path& to, std::uint64_t max_bytes);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace emosweep
