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
  Ran ran{};
  ran.code = Child(command)
                 .wait([&](std::string_view line) { ran.out.append(line).append("\n"); },
                       [&](std::string_view line) { ran.err.append(line).append("\n"); })
                 .code();
  return ran;
}

void wait_until(const std::string& what, const std::function<bool()>& holds) {
  for (const Stopwatch waiting; !holds();
       std::this_thread::sleep_for(std::chrono::milliseconds(50))) {
    if (waiting.seconds() > 60) {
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

Service::Service(const Command& command)
    : child_(command), id_(child_.id()), exit_(std::async(std::launch::async, [this] {
        auto announced = std::move(announced_);  // Broken, should the process end in silence.
        return child_.wait([&](std::string_view line) { announced.set_value(std::string(line)); },
                           [](std::string_view line) { fmt::print(stderr, "{}\n", line); });
      })) {}

std::string Service::url() {
  return parse_json(announcement_.get()).at("url");
}

Exit Service::stop(int signal) {
  child_.signal(signal);
  return wait();
}

Command System::command(const Words& words) const {
  return {sibling_program("emosweep"), words, environment, prepare};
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
  words.insert(words.end(), more.begin(), more.end());
  up.emplace(command(words)).url();
  ask({"dataset", "add", "sample", "examples/sample.csv"});
}

HttpClient System::api() {
  return {up->url() + "/api/v1", read_token(home / "data/admin.token")};
}

std::string System::sweep_file(const std::string& rest) const {
  write_file(home / "tiny.yaml", R"(dataset: sample
model: emotionic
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
