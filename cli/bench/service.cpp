// bench jobs, bench metrics, bench reads, bench up

#include <algorithm>
#include <cmath>
#include <future>

#include <sys/resource.h>

#include "cli/bench/bench_server.h"
#include "cli/bench/commands.h"
#include "cli/bench/points.h"
#include "cli/bench/simulated_workers.h"
#include "cli/connection.h"
#include "cli/output.h"
#include "cli/shutdown.h"
#include "common/base/stopwatch.h"
#include "common/base/table.h"

namespace emosweep::cli {
namespace {

constexpr auto tracking = "/api/2.0/mlflow";

void print_figures(const std::vector<std::pair<std::string, double>>& figures, bool json) {
  Json object;
  Table table({"figure", "value"});
  for (const auto& [name, value] : figures) {
    object[name] = value;
    table.add({name, fmt::format("{:.{}f}", value, value < 100 ? 2 : 0)});
  }
  json ? print_json(object) : print_line(table.text());
}

double seconds_for(const std::function<void()>& work) {
  const Stopwatch watch;
  work();
  return watch.seconds();
}

// By the nearest rank.
double milliseconds_at(double quantile, std::vector<double> seconds) {
  std::ranges::sort(seconds);
  return 1000 * seconds.at(std::ceil(quantile * seconds.size()) - 1);
}

bool end_at_once(const Task& /*task*/, Report& report) {
  succeed(report);
  return true;
}

// Each simulated worker has eight descriptors, and the scheduler inherits the limit.
void allow_many_files() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

// Returns the seconds from when the paused sweeps go on, with all workers there, until the first of
// them has succeeded.
double time_sweep(const BenchServer& server, const std::vector<std::string>& sweeps, int jobs,
                  const SimulatedWorkers& workers, int count) {
  server.wait_until([&] { return workers.totals().workers == count; });
  return seconds_for([&] {
    for (const std::string& sweep : sweeps) {
      server.client().post(sweep + "/resume", "");
    }
    server.wait_until([&] { return workers.totals().jobs >= jobs; });
    server.wait_for_sweep(sweeps.front());
  });
}

// A sweep whose jobs have all succeeded. One that an earlier run has left in --dir is used again.
std::string finish_sweep(const BenchServer& server, const std::string& name,
                         const LoadOptions& options) {
  const std::string sized = fmt::format("{}-of-{}", name, options.jobs);
  for (const Json& sweep : server.client().get("/sweeps", {{"q", sized}})) {
    if (sweep.at("name") == sized && sweep.at("state") == "succeeded") {
      return sweep_path(plain(sweep.at("id")));
    }
  }
  std::string sweep = server.submit(sized, options.jobs);
  const SimulatedWorkers workers(server.client(), options.workers, end_at_once);
  time_sweep(server, {sweep}, options.jobs, workers, options.workers);
  return sweep;
}

}  // namespace

void bench_jobs(const LoadOptions& options, bool json) {
  const Shutdown shutdown;
  allow_many_files();
  const BenchServer server(options.folder, shutdown.token());
  const HttpClient api = server.client();
  constexpr int waiting_seed = 2;
  std::vector sweeps{server.submit("empty", options.jobs)};
  const double submit_seconds = seconds_for(
      [&] { sweeps.push_back(server.submit("waiting", options.queued, waiting_seed)); });
  for (const std::string& sweep : sweeps) {
    api.post(sweep + "/pause", "");
  }
  const SimulatedWorkers workers(api, options.workers, [](const Task& task, Report& report) {
    return task.seed != waiting_seed && end_at_once(task, report);
  });
  const double seconds = time_sweep(server, sweeps, options.jobs, workers, options.workers);
  const double done = api.get(sweeps.front()).at("counts").at("train").at("succeeded");
  print_figures({{"jobs", done},
                 {"jobs_per_second", done / seconds},
                 {"submit_seconds", submit_seconds},
                 {"cancel_seconds", seconds_for([&] { api.post(sweeps.back() + "/cancel", ""); })},
                 {"scheduler_rss_mb", server.memory_mb("VmRSS")},
                 {"scheduler_peak_rss_mb", server.memory_mb("VmHWM")}},
                json);
}

void bench_metrics(const LoadOptions& options, bool json) {
  const Shutdown shutdown;
  allow_many_files();
  const BenchServer server(options.folder, shutdown.token());
  const HttpClient api = server.client();
  const auto batches = PointBatches::of(options.batch);
  const auto batches_for_each = [&](int senders) {
    return std::max(1, options.points / batches.size() / senders);
  };

  const int reports = batches_for_each(options.workers);
  const std::string sweep = server.submit("points", options.workers);
  api.post(sweep + "/pause", "");
  std::optional<SimulatedWorkers> workers;
  workers.emplace(api, options.workers, [&](const Task& task, Report& report) {
    report.points = batches.make(report.sequence);
    return report.sequence < reports || end_at_once(task, report);
  });
  const double link_seconds =
      time_sweep(server, {sweep}, options.workers, *workers, options.workers);
  const double link_points = workers->totals().points;
  workers.reset();
  for (const Json& job : api.get("/jobs", {{"sweep", plain(api.get(sweep).at("id"))}})) {
    if (job.at("kind") == "train") {
      check_history(server.client(tracking), plain(job.at("id")), batches, reports);
    }
  }

  const int requests = batches_for_each(options.clients);
  std::vector<std::future<std::string>> runs(options.clients);
  const double mlflow_seconds = seconds_for([&] {
    std::ranges::generate(runs, [&] {
      return std::async(std::launch::async, log_run, server.client(tracking), batches, requests);
    });
    std::ranges::for_each(runs, &std::future<std::string>::wait);
  });
  for (auto& run : runs) {
    check_history(server.client(tracking), run.get(), batches, requests);
  }
  const double mlflow_points = 1.0 * options.clients * requests * batches.size();
  print_figures({{"worker_points", link_points},
                 {"worker_points_per_second", link_points / link_seconds},
                 {"mlflow_points", mlflow_points},
                 {"mlflow_points_per_second", mlflow_points / mlflow_seconds}},
                json);
}

void bench_reads(const LoadOptions& options, bool json) {
  const Shutdown shutdown;
  allow_many_files();
  const BenchServer server(options.folder, shutdown.token());
  const HttpClient api = server.client();
  const std::string ranked = finish_sweep(server, "ranked", options);
  const auto long_batches = PointBatches::of(std::min(options.points, 1000), 1);
  const std::string run =
      log_run(server.client(tracking), long_batches, options.points / long_batches.size());

  // Each report waits for its turn at the rate, but for no more than a second.
  const auto batches = PointBatches::of(options.batch);
  const int senders = std::clamp(options.rate / batches.size() / 4, 1, options.workers);
  const std::string busy = server.submit("ingest", senders);
  std::atomic<std::int64_t> turns = 0;
  const Stopwatch sending;
  const SimulatedWorkers workers(api, senders, [&](const Task& /*task*/, Report& report) {
    const double due = 1.0 * turns++ * batches.size() / options.rate;
    std::this_thread::sleep_for(
        std::chrono::duration<double>(std::min(1.0, due - sending.seconds())));
    report.points = batches.make(report.sequence);
    return true;
  });
  server.wait_until([&] { return workers.totals().points > 0; });

  const std::int64_t points_before = workers.totals().points;
  std::vector<double> boards(options.requests);
  std::vector<double> curves(options.requests);
  std::string board;
  std::string curve;
  const double seconds = seconds_for([&] {
    for (int index = 0; index < options.requests; ++index) {
      boards[index] =
          seconds_for([&] { board = api.get_text(ranked + "/leaderboard", {{"limit", "100"}}); });
      curves[index] = seconds_for([&] { curve = api.get_text(job_path(run) + "/curves"); });
    }
  });
  const double points = workers.totals().points - points_before;
  api.post(busy + "/cancel", "");
  print_figures({{"ranked_configs", parse_json(board).at("total")},
                 {"leaderboard_rows", parse_json(board).at("rows").size()},
                 {"leaderboard_median_ms", milliseconds_at(0.5, boards)},
                 {"leaderboard_p99_ms", milliseconds_at(0.99, boards)},
                 {"curve_last_step", parse_json(curve).front().back().at(0)},
                 {"curve_points_drawn", parse_json(curve).front().size()},
                 {"curve_median_ms", milliseconds_at(0.5, curves)},
                 {"curve_p99_ms", milliseconds_at(0.99, curves)},
                 {"points_per_second_meanwhile", points / seconds}},
                json);
}

void bench_up(const LoadOptions& options, bool json) {
  const Shutdown shutdown;
  allow_many_files();
  const ScratchFolder scratch;
  const std::filesystem::path folder = options.folder.value_or(scratch.path());
  std::optional<BenchServer> server(std::in_place, folder, shutdown.token());
  std::vector<std::pair<std::string, double>> figures{
      {"first_start_seconds", server->start_seconds()}};
  std::string sweep;
  for (int number = 1; number <= 20; ++number) {
    sweep = finish_sweep(*server, fmt::format("listed-{}", number), options);
  }
  figures.emplace_back("idle_rss_mb", server->memory_mb("VmRSS"));

  server.emplace(folder, shutdown.token());
  figures.emplace_back("later_start_seconds", server->start_seconds());
  const std::string id = plain(server->client().get(sweep).at("id"));
  const std::string job =
      plain(server->client().get("/jobs", {{"sweep", id}, {"limit", "2"}}).back().at("id"));
  using Words = std::vector<std::string>;
  for (const Words& words : {Words{"sweeps"}, Words{"jobs", id}, Words{"show", job},
                             Words{"logs", job}, Words{"workers"}, Words{"dataset", "ls"}}) {
    std::vector<double> seconds(options.requests);
    std::ranges::generate(seconds, [&] { return seconds_for([&] { server->run(words); }); });
    figures.emplace_back(words.front() + "_median_ms", milliseconds_at(0.5, seconds));
  }
  print_figures(figures, json);
}

}  // namespace emosweep::cli
