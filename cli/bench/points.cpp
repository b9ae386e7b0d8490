#include "cli/bench/points.h"

#include <algorithm>
#include <iterator>

#include "common/base/random.h"

namespace emosweep::cli {
namespace {

std::string name_metric(int index) {
  return fmt::format("train.metric_{}", index);
}

double value_at(int metric, std::int64_t step) {
  return to_unit_interval(derive_seed(metric, step));
}

}  // namespace

PointBatches PointBatches::of(int size, int most_metrics) {
  const int metrics = std::min(size, most_metrics);
  return {metrics, size / metrics};
}

std::vector<Measured> PointBatches::make(std::int64_t number) const {
  std::vector<Measured> batch(steps);
  for (int step = static_cast<int>(number - 1) * steps; Measured& point : batch) {
    point.step = ++step;
    for (int metric = 0; metric < metrics; ++metric) {
      point.metrics[name_metric(metric)] = value_at(metric, step);
    }
  }
  return batch;
}

std::string log_run(const HttpClient& tracking, PointBatches batches, int count) {
  std::string run = tracking.post("/runs/create", "{}").at("run").at("info").at("run_id");
  for (int number = 1; number <= count; ++number) {
    std::string points;
    for (const auto& [step, metrics] : batches.make(number)) {
      for (const auto& [name, value] : metrics) {
        fmt::format_to(std::back_inserter(points),
                       R"({}{{"key":"{}","value":{},"timestamp":{},"step":{}}})",
                       points.empty() ? "" : ",", name, value, 1'800'000'000'000 + step, step);
      }
    }
    tracking.post("/runs/log-batch",
                  fmt::format(R"({{"run_id":"{}","metrics":[{}]}})", run, points));
  }
  return run;
}

void check_history(const HttpClient& tracking, const std::string& run, PointBatches batches,
                   int count) {
  const int metric = batches.metrics - 1;
  std::int64_t step = 0;
  for (std::optional<std::string> token = ""; token;) {
    const Json page = tracking.get(
        "/metrics/get-history",
        {{"run_id", run}, {"metric_key", name_metric(metric)}, {"page_token", *token}});
    for (const Json& point : page.at("metrics")) {
      ++step;
      if (point.at("step") != step || point.at("value") != value_at(metric, step)) {
        throw Error("run {} lacks the point that was sent for step {}", run, step);
      }
    }
    page.value("next_page_token", Json()).get_to(token);
  }
  if (step != std::int64_t{count} * batches.steps) {
    throw Error("the curve of run {} ends early, at step {}", run, step);
  }
}

}  // namespace emosweep::cli
