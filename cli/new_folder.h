#pragma once

#include <filesystem>
#include <optional>

#include "common/base/file.h"

namespace emosweep::cli {

// A folder that the user has named for a command's output. It gets all of its files or none.
class NewFolder {
 public:
  // Throws InputError unless it is empty or can be made.
  explicit NewFolder(const std::filesystem::path& path);
  NewFolder(const NewFolder&) = delete;
  NewFolder& operator=(const NewFolder&) = delete;
  ~NewFolder();

  // Where the files are written, and where one of them is, with the folders above it made.
  const std::filesystem::path& draft() const { return draft_->path(); }
  std::filesystem::path place(const std::filesystem::path& file) const;

  void publish() const;

 private:
  std::filesystem::path path_;
  bool is_ours_ = false;
  std::optional<ScratchFolder> draft_;
};

}  // namespace emosweep::cli
