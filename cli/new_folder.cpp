#include "cli/new_folder.h"

#include <vector>

#include "common/base/error.h"

namespace emosweep::cli {

namespace fs = std::filesystem;

NewFolder::NewFolder(const fs::path& path) : path_(path) {
  std::error_code error;
  is_ours_ = fs::create_directories(path, error);
  if (error || !fs::is_empty(path)) {
    throw InputError(
        "{}: {}", path.string(),
        error ? error.message() : "the folder is not empty, and nothing is overwritten");
  }
  draft_.emplace(path);
}

NewFolder::~NewFolder() {
  draft_.reset();
  if (std::error_code is_not_empty; is_ours_) {
    fs::remove(path_, is_not_empty);
  }
}

fs::path NewFolder::place(const fs::path& file) const {
  fs::create_directories((draft() / file).parent_path());
  return draft() / file;
}

void NewFolder::publish() const {
  for (const fs::path& entry : std::vector<fs::path>(fs::directory_iterator(draft()), {})) {
    move_durably(entry, path_ / entry.filename());
  }
}

}  // namespace emosweep::cli
