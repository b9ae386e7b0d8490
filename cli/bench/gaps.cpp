// bench gaps

#include <algorithm>
#include <map>
#include <mutex>
#include <ranges>
#include <thread>

#include "cli/bench/commands.h"
#include "cli/bench/throwaway_service.h"
#include "cli/connection.h"
#include "cli/output.h"
#include "cli/sweeps/watch.h"
#include "common/base/embedded_file.h"
#include "common/base/stopwatch.h"
#include "common/base/table.h"
#include "common/base/words.h"
#include "common/corpus/corpus.h"
#include "common/telemetry/log.h"
#include "worker/agent/pause.h"

namespace emosweep {

std::vector<EmbeddedFile> demo_files();

namespace cli {
namespace {

std::string demo_file(std::string_view name) {
  const std::vector<EmbeddedFile> files = demo_files();
  return std::string(std::ranges::find(files, name, &EmbeddedFile::name)->text);
}

// In seconds since the submit, by when the worker heard it from the trainer.
struct Milestones {
  double has_job = 0;
  std::optional<double> has_stepped;
  double has_result = 0;
};

class Timeline {
 public:
  void restart() {
    const std::scoped_lock lock(mutex_);
    attempts_.clear();
    clock_ = {};
  }

  void note(Attempt attempt, const TrainerEvent& event) {
    const std::scoped_lock lock(mutex_);
    Milestones& reached = attempts_[attempt];
    const auto* progress = std::get_if<Progressed>(&event);
    if (std::holds_alternative<Platform>(event)) {
      reached.has_job = clock_.seconds();
    } else if (progress != nullptr && progress->fraction > 0 && !reached.has_stepped) {
      reached.has_stepped = clock_.seconds();
    } else if (std::holds_alternative<Succeeded>(event)) {
      reached.has_result = clock_.seconds();
    }
  }

  std::vector<Milestones> in_order_of_start() {
    const std::scoped_lock lock(mutex_);
    const auto all = std::views::values(attempts_);
    std::vector<Milestones> sorted(all.begin(), all.end());
    std::ranges::sort(sorted, {}, &Milestones::has_job);
    return sorted;
  }

 private:
  std::mutex mutex_;
  Stopwatch clock_;
  std::map<Attempt, Milestones> attempts_;
};

struct Gaps {
  std::vector<double> submit_to_step;
  std::vector<double> idle_slot;
  std::vector<double> result_to_step;

  // Once all slots are busy, the nth job to start takes the slot of the nth to end.
  void add(const std::vector<Milestones>& jobs, int slots) {
    std::vector<double> ends(jobs.size());
    std::ranges::transform(jobs, ends.begin(), &Milestones::has_result);
    std::ranges::sort(ends);
    submit_to_step.push_back(jobs.front().has_stepped.value());
    for (std::size_t index = slots; index < jobs.size(); ++index) {
      idle_slot.push_back(jobs[index].has_job - ends[index - slots]);
      result_to_step.push_back(jobs[index].has_stepped.value() - ends[index - slots]);
    }
  }
};

Json describe(std::vector<double> seconds) {
  std::ranges::sort(seconds);
  return {{"samples", seconds.size()},
          {"median_seconds", seconds.at(seconds.size() / 2)},
          {"worst_seconds", seconds.back()}};
}

void print_gaps(const Gaps& gaps, const Json& worker, bool json) {
  Json result{{"slots", worker["slots"]}, {"device", worker["device"]}};
  Table table({"from", "to", "median ms", "worst ms", "samples"});
  for (const auto& [key, from, to, seconds] :
       {std::tuple("submit_to_step", "the submit", "the end of the first step",
                   gaps.submit_to_step),
        {"idle_slot", "a job's result", "the next trainer having its job", gaps.idle_slot},
        {"result_to_step", "a job's result", "the end of the next job's first step",
         gaps.result_to_step}}) {
    const Json& row = result[key] = describe(seconds);
    const auto ms = [&](const char* of) {
      return fmt::format("{:.0f}", 1e3 * row[of].get<double>());
    };
    table.add({from, to, ms("median_seconds"), ms("worst_seconds"), plain(row["samples"])});
  }
  json ? print_json(result)
       : print_line(fmt::format("The demo's sweep on {} of a {}\n\n{}",
                                count_of(worker["slots"], "slot"), plain(worker["device"]),
                                table.text()));
}

void add_sample(const ThrowawayService& service) {
  const std::filesystem::path file = service.folder() / "sample.csv";
  write_file(file, demo_file("sample.csv"));
  write_file(file, serialize_dataset(read_corpus(file, {}).dataset));
  service.api().post("/datasets",
                     dump_json({{"name", "sample"}, {"digest", upload(service.api(), file)}}));
}

// Asks for `path` until the answer `is_there`.
Json await(const HttpClient& api, const std::string& path, Shutdown& shutdown,
           const auto& is_there) {
  while (pause_before_retry(shutdown.token())) {
    if (Json answer = api.get(path); is_there(answer)) {
      return answer;
    }
  }
  shutdown.wait();
  throw Error("it was stopped");
}

}  // namespace

void bench_gaps(const LendOptions& lend, int rounds, bool json) {
  Shutdown shutdown;
  set_log_level(LogLevel::error);
  const ThrowawayService service(shutdown);
  const HttpClient& api = service.api();
  add_sample(service);

  Timeline timeline;
  const std::jthread agent([&](const std::stop_token& stop) {
    try {
      run_agent({.url = service.scheduler().local_url(),
                 .token = service.scheduler().admin_token(),
                 .folder = service.folder() / "worker",
                 .lend = lend,
                 .observer = std::bind_front(&Timeline::note, &timeline)},
                stop);
    } catch (const std::exception& error) {
      shutdown.fail(error.what());
    }
  });
  const Json worker =
      await(api, "/workers", shutdown, [](const Json& all) { return !all.empty(); }).front();

  Gaps gaps;
  // Round 0 makes the features and fills the worker's cache.
  for (int round = 0; round <= rounds; ++round) {
    const int seeds = round == 0 ? 1 : worker["slots"].get<int>();
    timeline.restart();
    const Json sweep = api.post("/sweeps", demo_file("sample.yaml"),
                                {{"set", "reuse=false"}, {"set", fmt::format("seeds={}", seeds)}});
    require_success(await(api, sweep_path(plain(sweep["id"])), shutdown, is_at_rest));
    if (round > 0) {
      gaps.add(timeline.in_order_of_start(), worker["slots"]);
    }
  }
  print_gaps(gaps, worker, json);
}

}  // namespace cli
}  // namespace emosweep
