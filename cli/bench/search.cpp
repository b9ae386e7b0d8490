// bench search, bench prune

#include <algorithm>

#include "cli/bench/commands.h"
#include "cli/connection.h"
#include "cli/output.h"
#include "common/base/table.h"
#include "common/job/task.h"
#include "scheduler/search/benchmark.h"
#include "scheduler/search/replay.h"

namespace emosweep::cli {
namespace {

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

std::vector<Curves> fetch_curves(const HttpClient& api, const Json& sweep) {
  const Objective objective = sweep["objective"];
  std::map<std::string, Curves> by_config;
  for (const Json& job :
       api.get("/jobs", {{"sweep", plain(sweep["id"])}, {"state", "succeeded"}})) {
    if (job["variant"] != sweep["variants"][0]) {
      continue;
    }
    const Json curves = api.get(job_path(plain(job["id"])) + "/curves");
    std::vector<double>& curve = by_config[job["config"]].emplace_back();
    for (const Json& point : curves.at(objective.metric)) {
      curve.push_back(objective.sign() * point[1].get<double>());
    }
  }
  const auto configs = std::views::values(by_config);
  return {configs.begin(), configs.end()};
}

}  // namespace

void bench_search(bool json) {
  const std::vector<Regrets> all = measure_regrets(/*seeds=*/30, /*trials=*/100);
  const double milliseconds = 1000 * seconds_for_a_suggestion(1000);
  Json functions = all;
  Table table({"function", "dimensions", "bayes", "random"});
  for (std::size_t index = 0; const auto& [function, dimensions, bayes, random] : all) {
    functions[index++]["median_regret"] = median(bayes);
    table.add({function, std::to_string(dimensions), fmt::format("{:.4f}", median(bayes)),
               fmt::format("{:.4f}", median(random))});
  }
  json ? print_json({{"functions", functions}, {"suggestion_ms", milliseconds}})
       : print_line(fmt::format("Median regret after 100 trials, over 30 seeds\n\n{}\n\n"
                                "A suggestion at 1,000 trials takes {:.2f} ms",
                                table.text(), milliseconds));
}

void bench_prune(const std::string& sweep, const PruneOptions& options, bool json) {
  const Halving halving = read_halving(Field::parse_argument(
      fmt::format("{{type: hyperband, min_iter: {}, eta: {}}}", options.min_iter, options.eta),
      "bench prune", ""));
  const HttpClient api = connect();
  const Json found = api.get(sweep_path(sweep));
  const std::vector<Curves> configs =
      found["method"] != "logged" ? fetch_curves(api, found) : std::vector<Curves>();
  if (configs.empty()) {
    throw InputError("sweep {} has trained no job of its first variant to the end",
                     plain(found["id"]));
  }
  constexpr int orders = 200;
  const Savings savings = replay_in_many_orders(configs, halving, options.slots, orders);
  if (json) {
    print_json(savings);
    return;
  }
  const std::string metric = found["objective"]["metric"];
  print_line(fmt::format(
      "Over {} orders of {}, hyperband runs {:.1f}% of the epochs.\n"
      "Its best {} falls short of the whole sweep's by {} on average, by {} in the median, and by "
      "at most {} in nine orders of ten.",
      orders, count_of(configs.size(), "config"), 100 * savings.share_of_epochs, metric,
      score(metric, savings.mean_shortfall), score(metric, savings.median_shortfall),
      score(metric, savings.ninetieth_shortfall)));
}

}  // namespace emosweep::cli
