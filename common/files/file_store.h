#pragma once

#include <filesystem>

#include "common/files/digest.h"

namespace emosweep {

// Files named by their digests. A file that is there is whole and on disk, and never changes. Any
// number of threads and processes may share a store.
class FileStore {
 public:
  explicit FileStore(const std::filesystem::path& folder);

  std::filesystem::path path(const Digest& digest) const { return folder_ / digest.hex(); }
  bool has(const Digest& digest) const { return std::filesystem::exists(path(digest)); }

  // Moves in a file from the same file system. Throws InputError if it has another digest.
  void adopt(const std::filesystem::path& file, const Digest& expected) const;

  void remove(const Digest& digest) const { std::filesystem::remove(path(digest)); }

  // Both put a file in by way of a scratch folder under `scratch`, on the same file system.
  Digest write(std::string_view bytes, const std::filesystem::path& scratch) const;
  Digest copy_in(const std::filesystem::path& file, const std::filesystem::path& scratch) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace emosweep
