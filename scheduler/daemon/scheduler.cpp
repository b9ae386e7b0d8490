#include "scheduler/daemon/scheduler.h"

#include <utility>

#include <spdlog/spdlog.h>

#include "common/base/environment.h"
#include "common/base/file.h"
#include "common/files/token.h"
#include "scheduler/api/router.h"
#include "scheduler/api/server.h"
#include "scheduler/api/sessions.h"
#include "scheduler/daemon/exchange.h"
#include "scheduler/daemon/janitor.h"
#include "scheduler/daemon/steering.h"

namespace emosweep {
namespace {

namespace fs = std::filesystem;

// The file decides: deleting it revokes the token at the next start.
std::string install_admin_token(Database& database, const fs::path& file) {
  if (!fs::exists(file)) {
    replace_private_file(file, random_secret() + "\n");
  }
  std::string token = read_token(file);
  Transaction transaction = database.begin();
  transaction.rows("token_from_file", Digest::of(token));
  transaction.commit();
  return token;
}

Duration to_duration(double seconds) {
  return std::chrono::duration_cast<Duration>(std::chrono::duration<double>(seconds));
}

std::optional<Tls> tls_of(const SchedulerOptions& options) {
  return options.tls_cert.empty() ? std::nullopt
                                  : std::optional(Tls{options.tls_cert, options.tls_key});
}

bool is_everywhere(const std::string& address) {
  return address == "0.0.0.0" || address == "::";
}

std::string to_url(std::string_view scheme, const std::string& host, int port) {
  const bool is_v6 = host.find(':') != std::string::npos;
  return fmt::format("{}://{}:{}", scheme, is_v6 ? "[" + host + "]" : host, port);
}

std::string public_url(const SchedulerOptions& options, const HttpServer& http) {
  if (!options.url.empty()) {
    return options.url.substr(0, options.url.find_last_not_of('/') + 1);
  }
  return to_url(options.tls_cert.empty() ? "http" : "https",
                is_everywhere(http.address()) ? machine_name() : options.host, http.port());
}

}  // namespace

struct Scheduler::State {
  State(const SchedulerOptions& options, const std::function<void()>& on_superseded)
      : folder(fs::absolute(options.folder)),
        http(std::in_place, options.host, options.port, tls_of(options)),
        local(options.tls_cert.empty() ? nullptr : std::make_unique<HttpServer>("127.0.0.1", 0)),
        socket(http->address(), options.worker_port),
        database(options.database),
        files(database, folder / "files", folder / "incoming"),
        token(install_admin_token(database, folder / "admin.token")),
        decider(database, socket, to_duration(options.lease_seconds), on_superseded),
        exchange(socket, decider, database, files),
        janitor(database, files, 2 * to_duration(options.lease_seconds), on_superseded),
        services{database,
                 files,
                 public_url(options, *http),
                 is_everywhere(http->address()) ? std::nullopt : std::optional(http->address()),
                 decider,
                 stopping.get_token()},
        steering(services, decider) {}

  fs::path folder;
  // Made first, so that a scheduler whose port is taken does not supersede the one that has it.
  std::optional<HttpServer> http;
  std::unique_ptr<HttpServer> local;
  SchedulerSocket socket;
  Database database;
  Depot files;
  std::string token;
  Decider decider;
  Exchange exchange;
  Janitor janitor;
  std::stop_source stopping;
  Services services;
  Steering steering;
};

Scheduler::Scheduler(const SchedulerOptions& options,
                     std::function<void(const std::string&)> on_failure)
    : state_(std::make_unique<State>(
          options, [fail = std::move(on_failure)] { fail(Superseded().what()); })) {
  ScratchFolder::remove_leftovers(state_->files.scratch());
  if (!state_->http->is_loopback() && options.tls_cert.empty()) {
    spdlog::warn("tokens and data cross the network as plain HTTP; pass --tls-cert and --tls-key");
  }
}

Scheduler::~Scheduler() {
  state_->stopping.request_stop();
  state_->http.reset();
  state_->local.reset();
}

const std::string& Scheduler::url() const {
  return state_->services.url;
}

std::string Scheduler::local_url() const {
  const HttpServer& http = state_->local ? *state_->local : *state_->http;
  const std::string address = http.address();
  const char* loopback = address == "::" ? "::1" : "127.0.0.1";
  return to_url("http", is_everywhere(address) ? loopback : address, http.port());
}

std::string Scheduler::make_admin_link() const {
  return make_sign_in_link(state_->services, state_->token);
}

const std::string& Scheduler::admin_token() const {
  return state_->token;
}

fs::path Scheduler::token_file() const {
  return state_->folder / "admin.token";
}

fs::path Scheduler::file_store() const {
  return state_->folder / "files";
}

void Scheduler::serve() {
  const Router router = make_router(state_->services);
  state_->http->serve(router, state_->files.scratch(), explain_error);
  if (state_->local) {
    state_->local->serve(router, state_->files.scratch(), explain_error);
  }
}

}  // namespace emosweep
