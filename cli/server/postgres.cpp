#include "cli/server/postgres.h"

#include <fstream>
#include <future>
#include <utility>

#include <unistd.h>

#include "cli/server/unprivileged.h"
#include "common/base/error.h"
#include "common/process/child.h"
#include "common/telemetry/log.h"

namespace emosweep::cli {
namespace {

namespace fs = std::filesystem;

constexpr auto owner_mark = "made-by-emosweep";
constexpr auto pid_file = "postmaster.pid";

// The program starts in `folder`, since the current one may be closed to it.
Command command(const char* name, std::vector<std::string> arguments, const Unprivileged& user,
                const fs::path& folder) {
  const auto prepare = [enter = user.enter(), folder] {
    return (!enter || enter()) && chdir(folder.c_str()) == 0;
  };
  // SIGINT is its fast shutdown.
  return {sibling_program(name), std::move(arguments), {{"LC_ALL", "C"}}, prepare, SIGINT};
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

// After `up` is killed, its PostgreSQL takes a moment to follow. In a container its id may by now
// be another program's, which PostgreSQL would take for a rival.
void wait_for_predecessor(const fs::path& data) {
  for (int tries = 0; tries < 200; ++tries) {
    pid_t id = 0;
    std::string name;
    if (!(std::ifstream(data / pid_file) >> id) ||
        !(std::ifstream(fmt::format("/proc/{}/comm", id)) >> name)) {
      return;
    }
    if (name != "postgres") {
      fs::remove(data / pid_file);
      return;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
}

std::string address_in(const fs::path& socket_folder) {
  return fmt::format("host={} hostaddr='' port=5432 user=emosweep dbname=postgres sslmode=disable",
                     socket_folder.string());
}

// Unless it never gets ready, which `ready` is then told.
void keep_running(const std::stop_token& stop, const Command& command, const fs::path& log_file,
                  std::optional<std::promise<void>> ready) {
  std::string last_line;
  const auto on_line = [&](std::string_view line) {
    std::ofstream(log_file, std::ios::app) << (last_line = line) << '\n';
    if (ready && line.ends_with("database system is ready to accept connections")) {
      std::exchange(ready, {})->set_value();
    }
  };
  for (std::string last_warning; !stop.stop_requested();) {
    std::string ending;
    try {
      Child server(command);
      const std::stop_callback on_stop(stop, [&] { server.signal(SIGINT); });
      ending = server.wait(on_line, on_line).describe();
    } catch (const Error& error) {
      ending = fmt::format("failed: {}", error.what());
    }
    if (ready) {
      ready->set_exception(std::make_exception_ptr(
          Error("PostgreSQL {}; {} ends: {}", ending, log_file.string(), last_line)));
      return;
    }
    if (!stop.stop_requested()) {
      if (std::exchange(last_warning, ending) != ending) {
        log_warn("PostgreSQL {}, and is started again; see {}", ending, log_file.string());
      }
      std::this_thread::sleep_for(std::chrono::milliseconds(500));
    }
  }
}

}  // namespace

// A socket's path has at most 107 bytes, so it cannot go in the user's folder or under TMPDIR.
EmbeddedPostgres::EmbeddedPostgres(const fs::path& folder) : socket_("/tmp") {
  const fs::path data = data_in(fs::absolute(folder));
  const fs::path log_file = fs::absolute(folder) / "postgres.log";
  if (fs::exists(data) && !fs::exists(data / owner_mark)) {
    throw InputError("{} was not made by emosweep; choose another --dir", data.string());
  }
  const Unprivileged user(sibling_program("postgres"));
  user.hand_over(socket_.path());
  if (user.changes_user()) {
    fs::permissions(folder, fs::perms::others_exec, fs::perm_options::add);
  }
  if (!fs::exists(data)) {
    create(data, user, socket_.path());
  }
  wait_for_predecessor(data);
  user.hand_over(data);

  const Command server =
      command("postgres",
              {"-D", data, "-k", socket_.path(), "-p", "5432", "-c", "listen_addresses=", "-c",
               "log_checkpoints=off", "-c", "log_min_error_statement=panic"},
              user, socket_.path());
  std::promise<void> promise;
  std::future<void> ready = promise.get_future();
  keeper_ = std::jthread(keep_running, server, log_file, std::move(promise));
  ready.get();
}

std::string EmbeddedPostgres::address() const {
  return address_in(socket_.path());
}

fs::path EmbeddedPostgres::data_in(const fs::path& folder) {
  return folder / "postgres";
}

bool EmbeddedPostgres::is_in(const fs::path& folder) {
  return fs::exists(data_in(folder) / owner_mark);
}

std::string EmbeddedPostgres::address_of_running(const fs::path& folder) {
  constexpr int line_of_the_socket = 5;
  std::ifstream lines(data_in(folder) / pid_file);
  std::string line;
  for (int number = 1; number <= line_of_the_socket; ++number) {
    if (!std::getline(lines, line)) {
      throw Error("the PostgreSQL in {} is not running; see postgres.log there", folder.string());
    }
  }
  return address_in(line);
}

}  // namespace emosweep::cli
