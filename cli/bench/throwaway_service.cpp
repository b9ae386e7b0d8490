#include "cli/bench/throwaway_service.h"

#include "cli/connection.h"

namespace emosweep::cli {
namespace {

// PostgreSQL may have to run as another user.
std::filesystem::path passable(const std::filesystem::path& folder) {
  permissions(folder, std::filesystem::perms::others_exec, std::filesystem::perm_options::add);
  return folder;
}

}  // namespace

ThrowawayService::ThrowawayService(Shutdown& shutdown)
    : postgres_(passable(folder())),
      scheduler_({.database = postgres_.address(), .folder = folder() / "scheduler", .port = 0},
                 [&shutdown](const std::string& reason) { shutdown.fail(reason); }),
      api_(
          api_at(scheduler_.local_url(), scheduler_.admin_token()).stoppable_by(shutdown.token())) {
  scheduler_.serve();
}

}  // namespace emosweep::cli
