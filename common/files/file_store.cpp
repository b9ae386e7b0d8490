#include "common/files/file_store.h"

namespace emosweep {

FileStore::FileStore(const std::filesystem::path& folder)
    : folder_(std::filesystem::absolute(folder)) {
  if (std::filesystem::create_directories(folder_)) {
    std::filesystem::permissions(folder_, std::filesystem::perms::owner_all);
  }
}

}  // namespace emosweep
