#pragma once

#include <functional>
#include <future>
#include <optional>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "common/base/file.h"
#include "common/files/http_client.h"
#include "common/process/child.h"

// The real programs, run as a user runs them.

namespace emosweep {

using Words = std::vector<std::string>;

struct Ran {
  int code;
  std::string out;
  std::string err;
};

Ran run(const Command& command);

// The same command as the last arguments of `wrapper`, which is a program and its first ones.
Command through(const Words& wrapper, Command command);

// Returns the rows, with '|' between their cells. Throws if a statement fails.
std::string psql(const std::string& database, const std::string& statements);

std::string port_of(const std::string& url);

// Fails the test, by throwing, if that takes more than two minutes.
void wait_until(const std::string& what, const std::function<bool()>& holds);

std::vector<pid_t> children_of(pid_t parent, const std::string& name_prefix = "");
bool is_alive(pid_t process);

// The same command, with a small disk of its own at `folder`.
Command on_a_small_disk(Command command, const std::filesystem::path& folder);

// Fills such a disk, until it is destroyed.
class FullDisk {
 public:
  FullDisk(pid_t owner, const std::filesystem::path& folder);
  FullDisk(const FullDisk&) = delete;
  FullDisk& operator=(const FullDisk&) = delete;
  ~FullDisk();

 private:
  std::filesystem::path ballast_;
};

// A command that runs until it is stopped.
class Service {
 public:
  explicit Service(const Command& command);
  ~Service() { stop(SIGTERM); }

  pid_t id() const { return id_; }
  // Waits for the line of `--json`.
  std::string url() { return announced()["url"]; }
  Json announced() { return parse_json(announcement_.get()); }
  // Those that have a job, and those that wait for one.
  std::vector<pid_t> trainers() const { return children_of(id_, "emosweep-rank"); }
  std::vector<pid_t> waiting_trainers() const { return children_of(id_, "emosweep-train"); }

  Exit stop(int signal);
  Exit wait() const { return exit_.get(); }

 private:
  Child child_;
  pid_t id_;
  std::promise<std::string> announced_;
  std::shared_future<std::string> announcement_ = announced_.get_future();
  std::shared_future<Exit> exit_;
};

// A user with a home of their own.
class System : public testing::Test {
 protected:
  Command command(const Words& words) const;
  Ran emosweep(const Words& words) const { return run(command(words)); }
  // Runs it with --json, and throws unless it succeeds.
  Json ask(Words words) const;

  // Each command must exit with 2, and say only what is paired with it.
  void expect_refusals(const std::vector<std::pair<Words, std::string>>& mistakes) const;

  // `emosweep up`, with the sample as the dataset "sample".
  void start(const Words& more = {"--slots", "2"});
  // Stops the `up` that is running first.
  void restart(const Words& more);
  // With no slot, and with a certificate for 127.0.0.1 that lasts ten days, at `home / "cert"`.
  void start_with_tls();
  HttpClient api();
  // With two slots. It joins `url`, or else `up`.
  Command worker(const std::string& folder, const Words& more = {}, const std::string& url = "");
  // On a PostgreSQL at that address. The CLI uses it once `use` is called.
  Command scheduler(const std::string& database, const Words& more = {"--port", "0"}) const;
  void use(Service& scheduler);
  // Those that this test has started, directly or not, whose names start so.
  std::vector<pid_t> processes(const std::string& name_prefix) const;

  // A sweep file for a tiny model on the sample, with `rest` at its end, after its settings. It
  // reuses no job, so that a test that compares two runs has two.
  std::string sweep_file(const std::string& rest = "") const;
  // Submits one train job, 3, that would run for hours, and waits until it has finished an epoch.
  void start_endless_job(int ranks = 1) const;
  void wait_for_checkpoint(int id) const;
  bool is_stored(const Json& digest) const;
  Json job(int id) const { return ask({"show", std::to_string(id)}); }

  ScratchFolder home;
  std::map<std::string, std::string> environment{{"XDG_CONFIG_HOME", home / "config"},
                                                 {"EMOSWEEP_URL", ""},
                                                 {"EMOSWEEP_TOKEN", ""},
                                                 {"CUDA_VISIBLE_DEVICES", ""}};
  Words launcher;  // A program and its arguments, through which commands are run.
  std::optional<Service> up;
};

}  // namespace emosweep

#define SKIP_WITHOUT_NAMESPACES()                                                            \
  if (run({"/bin/sh", {"-c", "unshare --map-root-user --mount --net ip link"}}).code != 0) { \
    GTEST_SKIP() << "user namespaces are forbidden, or `ip` is missing";                     \
  }
