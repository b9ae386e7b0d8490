#pragma once

#include <filesystem>
#include <mutex>
#include <optional>
#include <shared_mutex>
#include <string_view>

#include "common/base/stopwatch.h"
#include "common/files/file_store.h"
#include "scheduler/store/database.h"

namespace emosweep {

// The scheduler's file store, with the record of its files that lets clean-up delete them safely. A
// file that comes in is pinned for a day, or until something refers to it. For any number of
// threads.
class Depot {
 public:
  // `scratch` is on the folder's file system.
  Depot(Database& database, const std::filesystem::path& folder, std::filesystem::path scratch)
      : database_(database), folder_(folder), store_(folder), scratch_(std::move(scratch)) {}

  const std::filesystem::path& scratch() const { return scratch_; }
  std::filesystem::path path(const Digest& digest) const { return store_.path(digest); }
  bool has(const Digest& digest) const { return store_.has(digest); }

  // Moves in a file from under `scratch`. Throws InputError if it has another digest.
  void adopt(const std::filesystem::path& file, const Digest& expected,
             std::optional<UserId> uploader);
  Digest write(std::string_view bytes, UserId uploader);
  Digest copy_in(const std::filesystem::path& file);

  // While a backup is choosing its files, these two leave their work to a later clean-up.
  // Deletes it, whatever pins it.
  void remove(const Digest& digest) const;
  // Deletes the files that nothing refers to or pins.
  void clean_up();

  struct Usage {
    std::uint64_t files = 0;
    std::uint64_t bytes = 0;
  };
  // Up to a minute old, since it takes a look at every file.
  Usage usage();
  std::filesystem::space_info disk() const { return std::filesystem::space(folder_); }
  // Those that something refers to, and that are not there.
  std::vector<Digest> lost_files() const;

 private:
  Database& database_;
  std::filesystem::path folder_;
  FileStore store_;
  std::filesystem::path scratch_;
  std::shared_mutex mutex_;  // No file comes in between being found unneeded and being deleted.

  std::mutex usage_mutex_;
  std::optional<std::pair<Usage, Stopwatch>> usage_;
};

}  // namespace emosweep
