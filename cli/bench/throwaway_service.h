#pragma once

#include <filesystem>

#include "cli/server/postgres.h"
#include "cli/shutdown.h"
#include "common/base/file.h"
#include "common/files/http_client.h"
#include "scheduler/daemon/scheduler.h"

namespace emosweep::cli {

// For benchmarks: PostgreSQL and the scheduler as `up` runs them, on free ports of loopback and in
// a temporary folder, all of which go on destruction. The user's login is left alone.
class ThrowawayService {
 public:
  explicit ThrowawayService(Shutdown& shutdown);

  const std::filesystem::path& folder() const { return folder_.path(); }
  const Scheduler& scheduler() const { return scheduler_; }
  // An admin's client of /api/v1, whose calls throw after Ctrl-C.
  const HttpClient& api() const { return api_; }

 private:
  ScratchFolder folder_;
  EmbeddedPostgres postgres_;
  Scheduler scheduler_;
  HttpClient api_;
};

}  // namespace emosweep::cli
