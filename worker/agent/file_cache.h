#pragma once

#include <cstdint>
#include <filesystem>
#include <mutex>
#include <optional>

#include "common/files/file_store.h"

namespace emosweep {

// A worker's copies of the scheduler's files. Attempts get hard links, so dropping a copy never
// harms one. For any number of threads.
class FileCache {
 public:
  // Beyond `max_bytes` the copies that were used longest ago are dropped. Without a limit the
  // folder is the scheduler's own store, and is only read.
  FileCache(const std::filesystem::path& folder, std::optional<std::uint64_t> max_bytes)
      : folder_(folder), store_(folder), max_bytes_(max_bytes) {}

  // Returns whether it has the file. `to` is on the same file system.
  bool lend(const Digest& digest, const std::filesystem::path& to);

  // `file` has that digest, and stays where it is.
  void keep(const std::filesystem::path& file, const Digest& digest);

 private:
  void trim() const;

  std::filesystem::path folder_;
  FileStore store_;
  std::optional<std::uint64_t> max_bytes_;
  std::mutex mutex_;
};

}  // namespace emosweep
