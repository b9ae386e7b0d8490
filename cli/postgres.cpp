#include "cli/postgres.h"

#include <fstream>
#include <future>
#include <utility>

#include <unistd.h>

#include "cli/unprivileged.h"
#include "common/base/error.h"

namespace emosweep::cli {
namespace {

namespace fs = std::filesystem;

constexpr auto owner_mark = "made-by-emosweep";

fs::path program(const char* name) {
  return fs::path(EMOSWEEP_POSTGRES_PROGRAMS) / name;
}

// The program starts in `folder`, since the current one may be closed to it.
Command command(const char* name, std::vector<std::string> arguments, const Unprivileged& user,
                const fs::path& folder) {
  const auto prepare = [enter = user.enter(), folder] {
    return (!enter || enter()) && chdir(folder.c_str()) == 0;
  };
  // SIGINT is its fast shutdown.
  return {program(name), std::move(arguments), {{"LC_ALL", "C"}}, prepare, SIGINT};
}

// Under another name first, so that an interrupted start leaves nothing half made.
void create(const fs::path& data, const Unprivileged& user, const fs::path& start_folder) {
  const ScratchFolder scratch(data.parent_path());
  const fs::path& fresh = scratch.path();
  user.hand_over(fresh);
  std::string log;
  const auto keep = [&](std::string_view line) { log.append("\n").append(line); };
  Child initdb(command(
      "initdb",
      {"--pgdata", fresh, "--username=emosweep", "--auth=trust", "--encoding=UTF8", "--locale=C"},
      user, start_folder));
  if (const Exit exit = initdb.wait([](std::string_view) {}, keep); !exit.succeeded()) {
    throw Error("initdb {}{}", exit.describe(), log);
  }
  write_file(fresh / owner_mark, "");
  move_durably(fresh, data);
}

// After `up` is killed, its PostgreSQL takes a moment to follow.
void wait_for_predecessor(const fs::path& data) {
  for (int tries = 0; tries < 200; ++tries) {
    pid_t id = 0;
    if (!(std::ifstream(data / "postmaster.pid") >> id) || id <= 0 || kill(id, 0) != 0) {
      return;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
}

}  // namespace

// A socket's path has at most 107 bytes, so it cannot go in the user's folder or under TMPDIR.
EmbeddedPostgres::EmbeddedPostgres(const fs::path& folder,
                                   std::function<void(const std::string&)> on_failure)
    : socket_("/tmp") {
  const fs::path data = fs::absolute(folder) / "postgres";
  const fs::path log_file = fs::absolute(folder) / "postgres.log";
  if (fs::exists(data) && !fs::exists(data / owner_mark)) {
    throw InputError("{} was not made by emosweep; choose another --dir", data.string());
  }
  const Unprivileged user(program("postgres"));
  user.hand_over(socket_.path());
  if (user.changes_user()) {
    fs::permissions(folder, fs::perms::others_exec, fs::perm_options::add);
  }
  if (!fs::exists(data)) {
    create(data, user, socket_.path());
  }
  wait_for_predecessor(data);
  user.hand_over(data);

  server_.emplace(
      command("postgres",
              {"-D", data, "-k", socket_.path(), "-p", "5432", "-c", "listen_addresses=", "-c",
               "log_checkpoints=off", "-c", "log_min_error_statement=panic"},
              user, socket_.path()));
  std::promise<void> promise;
  std::future<void> ready = promise.get_future();
  watcher_ = std::jthread([=, this, waiting = std::optional(std::move(promise)),
                           fail = std::move(on_failure)](const std::stop_token& stop) mutable {
    std::ofstream log(log_file, std::ios::app);
    std::string last_line;
    const auto on_line = [&](std::string_view line) {
      log << (last_line = line) << '\n' << std::flush;
      if (waiting && line.ends_with("database system is ready to accept connections")) {
        std::exchange(waiting, {})->set_value();
      }
    };
    const Exit exit = server_->wait(on_line, on_line);
    const Error error("PostgreSQL {}; {} ends: {}", exit.describe(), log_file.string(), last_line);
    if (waiting) {
      waiting->set_exception(std::make_exception_ptr(error));
    } else if (!stop.stop_requested()) {
      fail(error.what());
    }
  });
  ready.get();
}

EmbeddedPostgres::~EmbeddedPostgres() {
  watcher_.request_stop();
  server_->signal(SIGINT);
}

std::string EmbeddedPostgres::address() const {
  return fmt::format("host={} hostaddr='' port=5432 user=emosweep dbname=postgres sslmode=disable",
                     socket_.path().string());
}

}  // namespace emosweep::cli
