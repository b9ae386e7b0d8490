#pragma once

#include <filesystem>

#include "common/files/digest.h"

namespace emosweep {

// Files named by their digests. A file that is there is whole and on disk, and never changes, so
// one is put in with `move_durably`.
class FileStore {
 public:
  explicit FileStore(const std::filesystem::path& folder);

  std::filesystem::path path(const Digest& digest) const { return folder_ / digest.hex(); }
  bool has(const Digest& digest) const { return std::filesystem::exists(path(digest)); }

  void remove(const Digest& digest) const { std::filesystem::remove(path(digest)); }

 private:
  std::filesystem::path folder_;
};

}  // namespace emosweep
