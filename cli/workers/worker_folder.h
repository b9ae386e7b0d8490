#pragma once

#include <filesystem>
#include <optional>

#include "common/base/file.h"

namespace emosweep::cli {

// A new folder for `worker --temporary`, deleted on destruction. Making one deletes those that this
// user's killed workers have left in `parent` from this machine.
class TemporaryWorkerFolder {
 public:
  explicit TemporaryWorkerFolder(const std::filesystem::path& parent);
  TemporaryWorkerFolder(const TemporaryWorkerFolder&) = delete;
  TemporaryWorkerFolder& operator=(const TemporaryWorkerFolder&) = delete;
  ~TemporaryWorkerFolder();

  // One level down, since the worker takes a lock of its own.
  std::filesystem::path path() const { return root_ / "work"; }

 private:
  std::filesystem::path root_;
  std::optional<FolderLock> lock_;
};

}  // namespace emosweep::cli
