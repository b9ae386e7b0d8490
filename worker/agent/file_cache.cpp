#include "worker/agent/file_cache.h"

#include <algorithm>
#include <functional>
#include <vector>

#include "common/base/file.h"

namespace emosweep {

namespace fs = std::filesystem;

bool FileCache::lend(const Digest& digest, const fs::path& to) {
  const std::scoped_lock lock(mutex_);
  std::error_code is_missing;
  fs::create_hard_link(store_.path(digest), to, is_missing);
  if (!is_missing && max_bytes_) {
    fs::last_write_time(to, fs::file_time_type::clock::now());
  }
  return !is_missing;
}

void FileCache::keep(const fs::path& file, const Digest& digest) {
  if (!max_bytes_) {
    return;
  }
  const fs::path link = fs::path(file) += ".kept";
  fs::create_hard_link(file, link);
  move_durably(link, store_.path(digest));
  const std::scoped_lock lock(mutex_);
  trim();
}

void FileCache::trim() const {
  std::vector<std::pair<fs::file_time_type, fs::path>> copies;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_)) {
    if (Digest::is_one(entry.path().filename().native())) {
      copies.emplace_back(entry.last_write_time(), entry.path());
    }
  }
  std::ranges::sort(copies, std::greater());
  for (std::uint64_t bytes = 0; const auto& [used, path] : copies) {
    bytes += fs::file_size(path);
    if (bytes > *max_bytes_) {
      fs::remove(path);
    }
  }
}

}  // namespace emosweep
