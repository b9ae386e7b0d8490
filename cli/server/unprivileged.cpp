#include "cli/server/unprivileged.h"

#include <cerrno>
#include <cstring>
#include <string>

#include <fcntl.h>
#include <grp.h>
#include <sched.h>
#include <unistd.h>

#include "common/base/error.h"
#include "common/process/child.h"

namespace emosweep::cli {
namespace {

constexpr uid_t nobody = 65534;

bool write_setting(const char* path, std::string_view text) {
  const int descriptor = open(path, O_WRONLY | O_CLOEXEC);
  return descriptor >= 0 && write(descriptor, text.data(), text.size()) == std::ssize(text);
}

bool become_nobody() {
  return setgroups(0, nullptr) == 0 && setgid(nobody) == 0 && setuid(nobody) == 0;
}

bool runs(const Command& command) {
  const auto ignore = [](std::string_view) {};
  try {
    return Child(command).wait(ignore, ignore).succeeded();
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

Unprivileged::Unprivileged(const std::filesystem::path& probe) {
  if (geteuid() != 0) {
    return;
  }
  enter_ = [users = fmt::format("{} 0 1", nobody),
            groups = fmt::format("{} {} 1", nobody, getegid())] {
    return unshare(CLONE_NEWUSER) == 0 && write_setting("/proc/self/uid_map", users) &&
           write_setting("/proc/self/setgroups", "deny") &&
           write_setting("/proc/self/gid_map", groups);
  };
  if (!runs({probe, {"--version"}, {}, enter_})) {
    enter_ = become_nobody;
    changes_user_ = true;
  }
}

void Unprivileged::hand_over(const std::filesystem::path& folder) const {
  if (geteuid() != 0) {
    return;
  }
  const auto give = [&](const std::filesystem::path& path) {
    if (lchown(path.c_str(), changes_user_ ? nobody : 0, changes_user_ ? nobody : getegid()) != 0) {
      throw Error("cannot change the owner of {}: {}", path.string(), std::strerror(errno));
    }
  };
  give(folder);
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    give(entry.path());
  }
}

}  // namespace emosweep::cli
