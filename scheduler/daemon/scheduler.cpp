#include "scheduler/daemon/scheduler.h"

#include <utility>

#include <spdlog/spdlog.h>

#include "common/base/file.h"
#include "common/files/token.h"
#include "scheduler/api/router.h"
#include "scheduler/api/server.h"
#include "scheduler/daemon/exchange.h"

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
  transaction.rows("token_set", "admin", Digest::of(token));
  transaction.commit();
  return token;
}

Duration to_duration(double seconds) {
  return std::chrono::duration_cast<Duration>(std::chrono::duration<double>(seconds));
}

}  // namespace

struct Scheduler::State {
  State(const SchedulerOptions& options, std::function<void()> on_superseded)
      : folder(fs::absolute(options.folder)),
        http(std::in_place, options.host, options.port),
        socket(http->address(), options.worker_port),
        database(options.database),
        files(folder / "files"),
        token(install_admin_token(database, folder / "admin.token")),
        decider(database, socket, to_duration(options.lease_seconds), std::move(on_superseded)),
        exchange(socket, decider, database, files) {}

  fs::path folder;
  // Made first, so that a scheduler whose port is taken does not supersede the one that has it.
  std::optional<HttpServer> http;
  SchedulerSocket socket;
  Database database;
  FileStore files;
  std::string token;
  Decider decider;
  Exchange exchange;
  std::stop_source stopping;
  Services services{database, files, folder / "incoming", decider, stopping.get_token()};
};

Scheduler::Scheduler(const SchedulerOptions& options,
                     std::function<void(const std::string&)> on_failure)
    : state_(std::make_unique<State>(
          options, [fail = std::move(on_failure)] { fail(Superseded().what()); })) {
  ScratchFolder::remove_leftovers(state_->services.scratch);
  if (!state_->http->is_loopback()) {
    spdlog::warn("tokens and data cross the network as plain HTTP; use a network that you trust");
  }
}

Scheduler::~Scheduler() {
  state_->stopping.request_stop();
  state_->http.reset();
}

std::string Scheduler::url() const {
  const std::string address = state_->http->address();
  const bool is_v6 = address.find(':') != std::string::npos;
  const std::string host = is_v6 ? fmt::format("[{}]", address == "::" ? "::1" : address)
                                 : (address == "0.0.0.0" ? "127.0.0.1" : address);
  return fmt::format("http://{}:{}", host, state_->http->port());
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
  state_->http->serve(make_router(state_->services), state_->services.scratch);
}

}  // namespace emosweep
