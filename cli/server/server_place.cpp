#include "cli/server/server_place.h"

#include <sys/stat.h>
#include <unistd.h>

#include "common/base/error.h"

namespace emosweep::cli {

namespace fs = std::filesystem;

ServerFolder ServerPlace::folder() const {
  return {dir.empty() ? user_folder("XDG_DATA_HOME", ".local/share") / "emosweep" : dir};
}

OpenServer::OpenServer(const ServerPlace& place)
    : lock_(place.folder().root), database_(place.database) {
  if (!database_.empty()) {
    return;
  }
  const ServerFolder folder = place.folder();
  if (fs::exists(folder.files()) && !fs::is_empty(folder.files()) &&
      !fs::exists(EmbeddedPostgres::data_in(folder.root))) {
    throw InputError("{} has files but no database; name theirs with --database",
                     folder.root.string());
  }
  database_ = postgres_.emplace(folder.root).address();
}

void refuse_to_act_for_its_owner(const ServerFolder& folder) {
  struct stat status{};
  if (geteuid() == 0 && stat(folder.root.c_str(), &status) == 0 && status.st_uid != 0) {
    throw InputError("{} is another user's; run this as that user, with sudo -u '#{}'",
                     folder.root.string(), status.st_uid);
  }
}

}  // namespace emosweep::cli
