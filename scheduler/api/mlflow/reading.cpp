#include <limits>
#include <span>

#include "common/base/words.h"
#include "scheduler/api/mlflow/handlers.h"
#include "scheduler/api/mlflow/run.h"
#include "scheduler/api/mlflow/search.h"
#include "scheduler/store/array_text.h"

namespace emosweep::mlflow {
namespace {

constexpr std::size_t runs_at_a_time = 500;
constexpr std::int64_t most_history = 25'000;

// A job of ours keeps bare values, and no time for each.
Json describe_metric(const std::string& key, const Json& last, const Json& row) {
  Json metric = last;
  if (!last.is_object()) {
    metric = {{"value", last}, {"step", row.at("step")}, {"timestamp", row.at("start_time")}};
  }
  metric["key"] = key;
  return metric;
}

Response get_run(const Call& call, const Message& message) {
  Transaction transaction = call.services.database.begin();
  return {Json{{"run", describe_run(find_run(call, transaction, message.run_id()))}}};
}

Response search_runs(const Call& call, const Message& message) {
  Transaction transaction = call.services.database.begin();
  const Found found = search(call, transaction, message, Searched::runs,
                             {{{.key = "experiment_id"}, "IN", message.texts("experiment_ids")}});
  ArrayText runs;
  for (std::span rest = found.ids; !rest.empty();) {
    const std::span some = rest.first(std::min(rest.size(), runs_at_a_time));
    rest = rest.subspan(some.size());
    for (const Json& row : transaction.rows("mlflow_runs", call.caller.user, some)) {
      runs.add(describe_run(row));
    }
  }
  const std::string start =
      fmt::format(R"({{"next_page_token":"{}","runs":)", found.next_page_token);
  return text_response(start + std::move(runs).finish() + '}', "application/json");
}

// A page's token is its first point.
Point read_history_token(const std::string& token) {
  constexpr auto least = std::numeric_limits<std::int64_t>::min();
  try {
    return token.empty() ? Point{least, least, -std::numeric_limits<double>::infinity()}
                         : parse_json(token).get<Point>();
  } catch (const InputError&) {
    throw InputError("the page token {} is not one that a history gave", quote(token));
  }
}

Response get_history(const Call& call, const Message& message) {
  const std::string key = message.text("metric_key");
  const std::string token = message.any_text("page_token");
  const Point first = read_history_token(token);
  const std::int64_t size =
      std::min(most_history, message.integer("max_results", 1, INT32_MAX).value_or(most_history));
  Transaction transaction = call.services.database.begin();
  const Json row = find_run(call, transaction, message.run_id());
  std::vector<Json> points = transaction.rows("run_history", row.at("id"), key, first.step,
                                              first.timestamp, write_real(first.value), size + 1);
  Json page = Json::object();
  if (std::ssize(points) > size) {
    page["next_page_token"] = dump_json(points.back());
    points.pop_back();
  }
  // Our jobs score the test split once, and so have no curve for it.
  if (points.empty() && token.empty() && row.at("metrics").contains(key)) {
    points.push_back(describe_metric(key, row.at("metrics").at(key), row));
  }
  for (Json& point : points) {
    point["key"] = key;
    if (!row.at("is_logged")) {
      point["timestamp"] = row.at("start_time");
    }
  }
  page["metrics"] = std::move(points);
  return {std::move(page)};
}

// The client asks this whenever it lists artifacts by a `runs:/` address. There are never any.
Response search_logged_models(const Call& /*call*/, const Message& /*message*/) {
  return {Json{{"models", Json::array()}}};
}

}  // namespace

Json find_run(const Call& call, Transaction& transaction, const std::string& id) {
  auto row = transaction.find("mlflow_runs", call.caller.user,
                              Json::array({parse_number<std::int64_t>(id)}));
  if (!row) {
    throw HttpError(404, "there is no run {}", quote(id));
  }
  return std::move(*row);
}

Json describe_run(const Json& row) {
  Json run;
  Json& info = run["info"];
  for (const char* key : {"run_id", "run_name", "experiment_id", "user_id", "status", "start_time",
                          "end_time", "artifact_uri", "lifecycle_stage"}) {
    if (!row.at(key).is_null()) {
      info[key] = row.at(key);
    }
  }
  info["run_uuid"] = row.at("run_id");
  Json& data = run["data"];
  data["params"] = write_pairs(row.at("params"));
  data["tags"] = write_pairs(row.at("tags"));
  Json& metrics = data["metrics"] = Json::array();
  for (const auto& [key, last] : row.at("metrics").items()) {
    metrics.push_back(describe_metric(key, last, row));
  }
  run["inputs"]["dataset_inputs"] = row.at("inputs");
  return run;
}

Operations reading_operations() {
  return {{"runs/get", {"GET", false, get_run}},
          {"runs/search", {"POST", false, search_runs}},
          {"metrics/get-history", {"GET", false, get_history}},
          {"logged-models/search", {"POST", false, search_logged_models}}};
}

}  // namespace emosweep::mlflow
