#include "cli/flags/subjects.h"
#include "cli/server/commands.h"
#include "cli/server/server_place.h"

namespace emosweep::cli {
namespace {

void add_service_options(CLI::App& to, SchedulerOptions& service) {
  to.option_defaults()->always_capture_default();
  to.add_option("--listen", service.host, "The address to listen on");
  to.add_option("--port", service.port, "Of the API; 0 takes a free one")->check(CLI::Range(65535));
  to.add_option("--worker-port", service.worker_port, "Of the workers' link; 0 takes a free one")
      ->check(CLI::Range(65535));
  to.add_option("--lease", service.lease_seconds, "Seconds before a silent worker loses its jobs")
      ->check(CLI::Range(1.0, 86400.0));
  auto* cert = to.add_option("--tls-cert", service.tls_cert, "A PEM file, to serve HTTPS");
  cert->needs(to.add_option("--tls-key", service.tls_key, "Its key")->needs(cert));
  to.add_option("--url", service.url, "The address in sign-in links [by this machine's name]");
  to.add_option("--admin-token-file", service.admin_token_file, "In place of DIR/admin.token");
  to.add_option("--worker-token-file", service.worker_token_file, "A token for workers to join by");
  add_log_options(to);
}

void add_database(CLI::App& to, std::string& database) {
  to.add_option("--database", database, "A PostgreSQL URL [the server's own, in DIR]")
      ->envname("EMOSWEEP_DATABASE");
}

}  // namespace

void add_server_place(CLI::App& to, ServerPlace& server) {
  to.add_option("--dir", server.dir, "The server's folder [~/.local/share/emosweep]");
  add_database(to, server.database);
}

void add_server(Program& program) {
  auto& service = program.value<SchedulerOptions>();
  auto& lend = program.value<LendOptions>();
  auto& all = program.command("up", "Run PostgreSQL, the scheduler and a worker on this machine",
                              [&](bool json) { up(service, lend, json); });
  all.add_option("--dir", service.folder, "Where all is kept [~/.local/share/emosweep]");
  add_service_options(all, service);
  add_lend_options(all, lend, 0);

  auto& alone = program.command("scheduler", "Run the scheduler with no worker",
                                [&](bool json) { scheduler(service, json); });
  add_database(alone, service.database);
  alone.add_option("--dir", service.folder, "Where files and admin.token are kept")->required();
  add_service_options(alone, service);
}

}  // namespace emosweep::cli
