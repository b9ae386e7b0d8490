#include "tests/system/stack.h"

#include <fstream>
#include <thread>

#include "common/base/stopwatch.h"
#include "common/base/words.h"
#include "common/files/token.h"

namespace emosweep {
namespace {

struct Process {
  std::string name;
  char state = 'X';
  pid_t parent = 0;
};

Process look_up(pid_t id) {
  Process process;
  std::ifstream stat(fmt::format("/proc/{}/stat", id));
  std::getline(stat.ignore(32, '('), process.name, ')') >> process.state >> process.parent;
  return process;
}

}  // namespace

Ran run(const Command& command) {
  auto [exit, output, errors] = run_to_end(command);
  return {exit.code(), std::move(output), std::move(errors)};
}

Command through(const Words& wrapper, Command command) {
  command.arguments.insert(command.arguments.begin(), command.program.string());
  command.arguments.insert(command.arguments.begin(), wrapper.begin() + 1, wrapper.end());
  command.program = wrapper.front();
  return command;
}

std::string psql(const std::string& database, const std::string& statements) {
  const Ran ran = run({sibling_program("psql"), {"-XqAt", "-c", statements, database}});
  if (ran.code != 0) {
    throw Error("psql: {}", ran.err);
  }
  return ran.out;
}

std::string port_of(const std::string& url) {
  return url.substr(url.rfind(':') + 1);
}

void wait_until(const std::string& what, const std::function<bool()>& holds) {
  for (const Stopwatch waiting; !holds();
       std::this_thread::sleep_for(std::chrono::milliseconds(50))) {
    if (waiting.seconds() > 120) {
      throw Error("gave up waiting until {}", what);
    }
  }
}

std::vector<pid_t> children_of(pid_t parent, const std::string& name_prefix) {
  std::vector<pid_t> children;
  for (const std::filesystem::path& path : std::filesystem::directory_iterator("/proc")) {
    const pid_t id = parse_number<pid_t>(path.filename().string()).value_or(0);
    if (const Process process = look_up(id);
        process.parent == parent && process.name.starts_with(name_prefix)) {
      children.push_back(id);
    }
  }
  return children;
}

bool is_alive(pid_t process) {
  const char state = look_up(process).state;
  return state != 'X' && state != 'Z';
}

Command on_a_small_disk(Command command, const std::filesystem::path& folder) {
  std::filesystem::create_directories(folder);
  return through({"/usr/bin/unshare", "--map-root-user", "--mount", "sh", "-c",
                  R"(mount -t tmpfs -o size=64m none "$0" && exec "$@")", folder},
                 std::move(command));
}

FullDisk::FullDisk(pid_t owner, const std::filesystem::path& folder)
    : ballast_(fmt::format("/proc/{}/root{}/ballast", owner, folder.string())) {
  std::ofstream(ballast_) << std::string(64 << 20, ' ');
}

FullDisk::~FullDisk() {
  std::error_code has_gone_with_its_owner;
  std::filesystem::remove(ballast_, has_gone_with_its_owner);
}

Service::Service(const Command& command)
    : child_(command), id_(child_.id()), exit_(std::async(std::launch::async, [this] {
        auto announced = std::move(announced_);  // Broken, should the process end in silence.
        return child_.wait([&](std::string_view line) { announced.set_value(std::string(line)); },
                           [](std::string_view line) { fmt::print(stderr, "{}\n", line); });
      })) {}

Exit Service::stop(int signal) {
  child_.signal(signal);
  return wait();
}

Command System::command(const Words& words) const {
  Words all = launcher;
  all.push_back(sibling_program("emosweep"));
  all.append_range(words);
  return {all.front(), {all.begin() + 1, all.end()}, environment};
}

Json System::ask(Words words) const {
  words.emplace_back("--json");
  const Ran ran = emosweep(words);
  if (ran.code != 0) {
    throw Error("`{}` exited with {}: {}", fmt::join(words, " "), ran.code, ran.err);
  }
  return parse_json(ran.out);
}

void System::expect_refusals(const std::vector<std::pair<Words, std::string>>& mistakes) const {
  for (const auto& [words, message] : mistakes) {
    const Ran ran = emosweep(words);
    EXPECT_EQ(ran.code, 2) << message;
    EXPECT_THAT(ran.err, testing::HasSubstr(message));
    EXPECT_EQ(ran.out, "");
  }
}

void System::start(const Words& more) {
  Words words{"up", "--dir", home / "data", "--port", "0", "--json"};
  words.append_range(more);
  up.emplace(command(words)).url();
  ask({"dataset", "add", "sample", "examples/sample.csv"});
}

void System::restart(const Words& more) {
  up.reset();
  start(more);
}

void System::start_with_tls() {
  const Ran made = run({"/bin/sh",
                        {"-c", R"(cd "$0" && openssl req -x509 -newkey ed25519 -nodes \
      -keyout key -out cert -days 10 -subj /CN=test -addext subjectAltName=IP:127.0.0.1)",
                         home.path()}});
  if (made.code != 0) {
    throw Error("openssl: {}", made.err);
  }
  start({"--slots", "0", "--tls-cert", home / "cert", "--tls-key", home / "key"});
}

HttpClient System::api() {
  return {up->url() + "/api/v1", read_token(home / "data/admin.token")};
}

Command System::worker(const std::string& folder, const Words& more, const std::string& url) {
  if (!std::filesystem::exists(home / "worker.token")) {
    write_file(home / "worker.token", emosweep({"token", "create", "workers", "--worker"}).out);
  }
  Words words{
      "worker", "--join",     url.empty() ? up->url() : url, "--token-file", home / "worker.token",
      "--dir",  home / folder};
  words.append_range(more);
  if (!std::ranges::contains(more, "--slots")) {
    words.insert(words.end(), {"--slots", "2"});
  }
  return command(words);
}

Command System::scheduler(const std::string& database, const Words& more) const {
  Words words{"scheduler", "--database", database, "--json"};
  words.append_range(more);
  if (!std::ranges::contains(more, "--dir")) {
    words.insert(words.end(), {"--dir", home / "data"});
  }
  return command(words);
}

void System::use(Service& scheduler) {
  environment["EMOSWEEP_URL"] = scheduler.announced()["local_url"];
  environment["EMOSWEEP_TOKEN"] = read_token(
      fmt::format("/proc/{}/root{}/data/admin.token", scheduler.id(), home.path().string()));
  ask({"dataset", "add", "sample", "examples/sample.csv"});
}

std::vector<pid_t> System::processes(const std::string& name_prefix) const {
  std::vector<pid_t> found;
  for (const std::filesystem::path& path : std::filesystem::directory_iterator("/proc")) {
    const pid_t id = parse_number<pid_t>(path.filename().string()).value_or(0);
    std::string variables;
    if (look_up(id).name.starts_with(name_prefix) &&
        std::getline(std::ifstream(path / "environ"), variables, '\1') &&
        variables.contains(environment.at("XDG_CONFIG_HOME"))) {
      found.push_back(id);
    }
  }
  return found;
}

void System::wait_for_checkpoint(int id) const {
  wait_until("there is a checkpoint", [&] {
    const Json history = job(id)["history"];
    return !history.empty() && !history.back()["checkpoint"].is_null();
  });
}

bool System::is_stored(const Json& digest) const {
  return std::filesystem::exists(home / "data/files" / digest.get<std::string>());
}

std::string System::sweep_file(const std::string& rest) const {
  write_file(home / "tiny.yaml", R"(dataset: sample
model: emotionic
reuse: false
settings:
  encoder.name: ngrams
  encoder.dim: 64
  hidden_size: 16
  attention_layers: 1
  recurrence_layers: 1
  batch_size: 8
  lr: 3e-3
  epochs: 3
  precision: fp32
)" + rest);
  return home / "tiny.yaml";
}

void System::start_endless_job(int ranks) const {
  ask({"submit", sweep_file(), "--set", "epochs=100000", "--set", "patience=0", "--set",
       fmt::format("resources.ranks={}", ranks)});
  wait_until("the job trains", [&] { return !job(3)["metrics"].empty(); });
}

}  // namespace emosweep
