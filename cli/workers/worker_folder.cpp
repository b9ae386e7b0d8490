#include "cli/workers/worker_folder.h"

#include <sys/stat.h>
#include <unistd.h>

#include "common/base/environment.h"
#include "common/files/digest.h"
#include "common/files/token.h"

namespace emosweep::cli {
namespace {

namespace fs = std::filesystem;

// By machine, since a shared file system's locks may not reach from one to another.
std::string prefix() {
  return "emosweep-worker@" + machine_name() + "@";
}

bool is_abandoned(const fs::path& folder) {
  struct stat facts{};
  if (!folder.filename().string().starts_with(prefix()) || lstat(folder.c_str(), &facts) != 0 ||
      !S_ISDIR(facts.st_mode) || facts.st_uid != geteuid()) {
    return false;
  }
  try {
    const FolderLock lock(folder);
    return true;
  } catch (const std::exception&) {
    return false;
  }
}

}  // namespace

TemporaryWorkerFolder::TemporaryWorkerFolder(const fs::path& parent)
    : root_(fs::absolute(parent) / (prefix() + Digest::of(random_secret()).hex().substr(0, 16))) {
  std::error_code ignored;
  for (const fs::path& sibling : fs::directory_iterator(parent, ignored)) {
    if (is_abandoned(sibling)) {
      fs::remove_all(sibling, ignored);
    }
  }
  // It gets its name once it is locked, so that it never looks abandoned.
  const ScratchFolder unnamed(parent);
  lock_.emplace(unnamed.path());
  fs::rename(unnamed.path(), root_);
}

TemporaryWorkerFolder::~TemporaryWorkerFolder() {
  lock_.reset();  // NFS keeps a folder that has an open file.
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

}  // namespace emosweep::cli
