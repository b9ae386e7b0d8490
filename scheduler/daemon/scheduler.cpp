#include "scheduler/daemon/scheduler.h"

#include <utility>

#include <sys/resource.h>

#include "common/base/environment.h"
#include "common/base/file.h"
#include "common/base/url.h"
#include "common/base/words.h"
#include "common/files/token.h"
#include "common/telemetry/log.h"
#include "scheduler/api/router.h"
#include "scheduler/api/sessions.h"
#include "scheduler/daemon/exchange.h"
#include "scheduler/daemon/janitor.h"
#include "scheduler/daemon/steering.h"
#include "scheduler/http/server.h"

namespace emosweep {
namespace {

namespace fs = std::filesystem;

std::string provide_token(const fs::path& file) {
  if (!fs::exists(file)) {
    replace_private_file(file, random_secret() + "\n");
  }
  constexpr std::size_t shortest = 32;
  std::string token = read_token(file);
  if (token.size() < shortest) {
    throw InputError("the token in {} has fewer than {} characters, and could be guessed",
                     file.string(), shortest);
  }
  return token;
}

// The files decide: a token that is no longer in one is revoked. Returns the admin's.
std::string install_tokens(Database& database, const fs::path& admin_file,
                           const std::optional<fs::path>& worker_file) {
  std::string token = provide_token(admin_file);
  const auto worker =
      worker_file ? std::optional(Digest::of(provide_token(*worker_file))) : std::nullopt;
  if (worker == Digest::of(token)) {
    throw InputError("{} has the admin's token, and workers need another", worker_file->string());
  }
  Transaction transaction = database.begin();
  transaction.rows("worker_token_from_file", worker);
  transaction.rows("token_from_file", Digest::of(token));
  transaction.commit();
  return token;
}

// For Decider, which must not load before this.
Database& settle_after_restore(Database& database) {
  Transaction transaction = database.begin();
  const auto settled = transaction.find("restore_settle");
  transaction.commit();
  if (settled) {
    log_warn("this is the first start after a restore; {} queued again",
             count_of(settled->at("queued"), "running job"));
  }
  return database;
}

// Each worker and each client holds a descriptor, and the usual soft limit is 1,024.
void allow_many_connections() {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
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
  const bool is_v6 = host.contains(':');
  return fmt::format("{}://{}:{}", scheme, is_v6 ? "[" + host + "]" : host, port);
}

std::string public_url(const SchedulerOptions& options, const HttpServer& http) {
  if (!options.url.empty()) {
    return without_trailing_slash(options.url);
  }
  return to_url(options.tls_cert.empty() ? "http" : "https",
                is_everywhere(http.address()) ? machine_name() : options.host, http.port());
}

}  // namespace

struct Scheduler::State {
  State(const SchedulerOptions& options, const std::function<void()>& on_superseded)
      : folder{fs::absolute(options.folder)},
        token_file(options.admin_token_file.value_or(folder.admin_token())),
        http(std::in_place, options.host, options.port, tls_of(options)),
        local(options.tls_cert.empty() ? nullptr : std::make_unique<HttpServer>("127.0.0.1", 0)),
        socket(http->address(), options.worker_port),
        database(options.database),
        files(database, folder.files(), folder.incoming()),
        token(install_tokens(database, token_file, options.worker_token_file)),
        decider(settle_after_restore(database), socket, to_duration(options.lease_seconds),
                on_superseded),
        exchange(socket, decider, database, files),
        janitor(database, files, folder, 2 * to_duration(options.lease_seconds), on_superseded),
        services{database,
                 files,
                 public_url(options, *http),
                 is_everywhere(http->address()) ? std::nullopt : std::optional(http->address()),
                 decider,
                 stopping.get_token(),
                 {http->is_loopback(), socket.port(), options.worker_port != 0,
                  http->certificate_expires_at()}},
        steering(services, decider) {}

  ServerFolder folder;
  fs::path token_file;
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
  allow_many_connections();
  ScratchFolder::remove_leftovers(state_->files.scratch());
  if (!state_->http->is_loopback() && options.tls_cert.empty()) {
    log_warn("tokens and data cross the network as plain HTTP; pass --tls-cert and --tls-key");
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
  return make_ticket_link(state_->services, state_->token);
}

const std::string& Scheduler::admin_token() const {
  return state_->token;
}

fs::path Scheduler::token_file() const {
  return state_->token_file;
}

fs::path Scheduler::file_store() const {
  return state_->folder.files();
}

void Scheduler::serve() {
  const Router router = make_router(state_->services);
  state_->http->serve(router, state_->files.scratch(), explain_error);
  if (state_->local) {
    state_->local->serve(router, state_->files.scratch(), explain_error);
  }
}

}  // namespace emosweep
