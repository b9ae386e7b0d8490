// up, scheduler

#include <cstdio>

#include "cli/connection.h"
#include "cli/output.h"
#include "cli/server/commands.h"
#include "cli/server/server_place.h"
#include "cli/shutdown.h"
#include "common/telemetry/log.h"
#include "worker/agent/agent.h"

namespace emosweep::cli {
namespace {

void announce(const Scheduler& service, const std::string& link, bool json) {
  if (json) {
    print_line(dump_json({{"url", service.url()},
                          {"link", link},
                          {"local_url", service.local_url()},
                          {"token_file", service.token_file()}}));
  } else if (log_format() == LogFormat::json) {
    log_info("emosweep is up at {}; its token is in {}", service.url(),
             service.token_file().string());
  } else {
    print_line(fmt::format("emosweep is up. Open {}\nIts token is in {}\nCtrl-C stops it.", link,
                           service.token_file().string()));
  }
  std::fflush(stdout);
}

// Runs the scheduler, on a PostgreSQL in its folder unless it is given one, until the shutdown.
void serve(SchedulerOptions options,
           const std::function<void(Scheduler&, const std::stop_token&)>& meanwhile) {
  Shutdown shutdown;
  const OpenServer place({options.folder, options.database});
  options.database = place.database();
  Scheduler service(options, [&](const std::string& reason) { shutdown.fail(reason); });
  meanwhile(service, shutdown.token());
  shutdown.wait();
}

}  // namespace

void up(SchedulerOptions options, const LendOptions& lend, bool json) {
  options.folder = ServerPlace{options.folder}.folder().root;
  serve(options, [&](Scheduler& service, const std::stop_token& stop) {
    save_login(service.local_url(), service.admin_token());
    service.serve();
    announce(service, service.make_admin_link(), json);
    if (lend.slots != 0) {
      run_agent({service.local_url(), service.admin_token(), options.folder / "worker",
                 service.file_store(), lend},
                stop);
    }
  });
}

void scheduler(const SchedulerOptions& options, bool json) {
  serve(options, [&](Scheduler& service, const std::stop_token& /*stop*/) {
    service.serve();
    // What a service prints is kept in logs, so its address signs nobody in.
    announce(service, service.url(), json);
  });
}

}  // namespace emosweep::cli
