// up, scheduler, worker

#include "cli/commands/services.h"

#include <cstdio>

#include "cli/login.h"
#include "cli/output.h"
#include "cli/postgres.h"
#include "cli/shutdown.h"
#include "common/base/environment.h"
#include "common/files/token.h"
#include "worker/agent/agent.h"

namespace emosweep::cli {
namespace {

void announce(const Scheduler& service, const std::string& link, bool json) {
  if (json) {
    print_line(dump_json({{"url", service.url()},
                          {"link", link},
                          {"local_url", service.local_url()},
                          {"token_file", service.token_file()}}));
  } else {
    print_line(fmt::format("emosweep is up. Open {}\nIts token is in {}\nCtrl-C stops it.", link,
                           service.token_file().string()));
  }
  std::fflush(stdout);
}

}  // namespace

void up(SchedulerOptions options, const LendOptions& lend, bool json) {
  Shutdown shutdown;
  if (options.folder.empty()) {
    options.folder = user_folder("XDG_DATA_HOME", ".local/share") / "emosweep";
  }
  const FolderLock lock(options.folder);
  const EmbeddedPostgres postgres(options.folder);
  options.database = postgres.address();
  Scheduler service(options, [&](const std::string& reason) { shutdown.fail(reason); });
  save_login(service.local_url(), service.admin_token());
  service.serve();
  announce(service, service.make_admin_link(), json);
  if (lend.slots != 0) {
    run_agent({service.local_url(), service.admin_token(), options.folder / "worker",
               service.file_store(), lend},
              shutdown.token());
  }
  shutdown.wait();
}

void scheduler(const SchedulerOptions& options, bool json) {
  Shutdown shutdown;
  const FolderLock lock(options.folder);
  Scheduler service(options, [&](const std::string& reason) { shutdown.fail(reason); });
  service.serve();
  // What a service prints is kept in logs, so its address signs nobody in.
  announce(service, service.url(), json);
  shutdown.wait();
}

void worker(const std::string& url, const std::string& token_file,
            const std::optional<std::string>& folder, const LendOptions& lend) {
  const Shutdown shutdown;
  // By machine, since a cluster's nodes share their home folders.
  const std::filesystem::path place =
      folder ? std::filesystem::path(*folder)
             : user_folder("XDG_CACHE_HOME", ".cache") / "emosweep" / machine_name();
  run_agent({url, read_token(token_file), place, {}, lend}, shutdown.token());
}

}  // namespace emosweep::cli
