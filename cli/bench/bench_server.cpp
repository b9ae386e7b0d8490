#include "cli/bench/bench_server.h"

#include <fstream>
#include <thread>
#include <utility>

#include "cli/connection.h"
#include "common/base/display.h"
#include "common/base/stopwatch.h"
#include "common/files/token.h"

namespace emosweep::cli {
namespace {

// Throws with the last line of its log, unless it succeeds.
void see_through(Child& child, const std::string& name, const Child::OnLine& on_output) {
  std::string last_line;
  const Exit exit = child.wait(on_output, [&](std::string_view line) { last_line = line; });
  if (!exit.succeeded()) {
    throw Error("emosweep {} {}: {}", name, exit.describe(), last_line);
  }
}

}  // namespace

BenchServer::BenchServer(const std::optional<std::filesystem::path>& folder, std::stop_token stop)
    : stop_(std::move(stop)) {
  const Stopwatch starting;
  up_.emplace(command(
      {"up", "--dir", folder.value_or(scratch_.path()), "--port", "0", "--slots", "0", "--json"}));
  std::future<std::string> announced = announcement_.get_future();
  ending_ = std::async(std::launch::async, [this] {
    try {
      see_through(*up_, "up",
                  [&](std::string_view line) { announcement_.set_value(std::string(line)); });
    } catch (const Error&) {
      announcement_.set_exception(std::current_exception());
    }
  });
  try {
    const Json addresses = parse_json(announced.get());
    url_ = addresses.at("local_url");
    token_ = read_token(addresses.at("token_file").get<std::string>());
    client("").get("/healthz");
    start_seconds_ = starting.seconds();
    add_dataset();
  } catch (...) {
    up_->signal(SIGINT);
    throw;
  }
}

BenchServer::~BenchServer() {
  up_->signal(SIGINT);
}

double BenchServer::memory_mb(std::string_view name) const {
  std::ifstream status(fmt::format("/proc/{}/status", up_->id()));
  double kib = 0;
  for (std::string word; status >> word;) {
    if (word.starts_with(name) && status >> kib) {
      return kib * 1024 / 1e6;
    }
  }
  throw Error("the scheduler has stopped");
}

HttpClient BenchServer::client(const std::string& root) const {
  return {url_ + root, token_, stop_};
}

void BenchServer::run(std::vector<std::string> words) const {
  const std::string name = words.front();
  Child child(command(std::move(words)));
  see_through(child, name, [](std::string_view /*line*/) {});
}

std::string BenchServer::submit(const std::string& name, int jobs, int seed) const {
  constexpr auto file = R"(
name: {}
dataset: bench
model: emotionic
method: random
run_cap: {}
seeds: [{}]
reuse: false
settings: {{encoder.name: ngrams}}
parameters:
  lr: {{distribution: log_uniform_values, min: 1e-5, max: 1e-2}}
  weight_decay: {{distribution: log_uniform_values, min: 1e-6, max: 1e-2}}
  dropout: {{min: 0.0, max: 0.5}}
  batch_size: {{values: [8, 16, 32, 64]}}
  epochs: {{min: 5, max: 50}}
)";
  return sweep_path(plain(client().post("/sweeps", fmt::format(file, name, jobs, seed)).at("id")));
}

void BenchServer::wait_until(const std::function<bool()>& holds) const {
  while (!holds()) {
    if (stop_.stop_requested() || up_->id() == 0) {
      throw Error("the benchmark was stopped");
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

void BenchServer::wait_for_sweep(const std::string& path) const {
  Json sweep;
  wait_until([&] { return !(sweep = client().get(path)).at("ended_at").is_null(); });
  if (sweep.at("state") != "succeeded") {
    throw Error("the benchmark's sweep is {}", plain(sweep.at("state")));
  }
}

Command BenchServer::command(std::vector<std::string> words) const {
  return {.program = sibling_program("emosweep"),
          .arguments = std::move(words),
          .environment = {{"XDG_CONFIG_HOME", scratch_ / "config"},
                          {"EMOSWEEP_URL", url_},
                          {"EMOSWEEP_TOKEN", token_}},
          .orphan_signal = SIGINT};
}

void BenchServer::add_dataset() const {
  if (!client().get("/datasets").empty()) {
    return;
  }
  std::string table = "dialogue,speaker,text,label,split\n";
  for (const char* split : {"train", "validation", "test"}) {
    table +=
        fmt::format("{0},A,Good news of {0}!,joy,{0}\n{0},B,Sad news of {0}.,sadness,{0}\n", split);
  }
  write_file(scratch_ / "bench.csv", table);
  run({"dataset", "add", "bench", scratch_ / "bench.csv"});
}

}  // namespace emosweep::cli
