#include "scheduler/api/mlflow/run.h"

#include <algorithm>
#include <tuple>

#include "common/base/words.h"

namespace emosweep::mlflow {
namespace {

constexpr std::size_t most_keys = 2000;
constexpr std::size_t most_inputs = 100;

void check_size(const auto& entries, std::size_t most, std::string_view kind) {
  if (entries.size() > most) {
    throw InputError("a run has at most {} {}", most, kind);
  }
}

}  // namespace

Point read_point(const Message& message) {
  return {.step = message.has("step") ? message.integer("step") : 0,
          .timestamp = message.integer("timestamp"),
          .value = message.real("value")};
}

void to_json(Json& json, const Point& point) {
  json = {{"step", point.step}, {"timestamp", point.timestamp}, {"value", write_real(point.value)}};
}

void from_json(const Json& json, Point& point) {
  point = read_point(Message(json));
}

void Run::log_metric(const std::string& key, const Point& point) {
  Point& last = metrics.try_emplace(key, point).first->second;
  if (std::tie(point.step, point.timestamp) >= std::tie(last.step, last.timestamp)) {
    last = point;
  }
  check_size(metrics, most_keys, "metrics");
}

void Run::log_param(const std::string& key, const std::string& value) {
  if (const std::string& kept = params.try_emplace(key, value).first->second; kept != value) {
    throw InputError("the param {} of run {} is {}, and cannot change to {}; a tag can", quote(key),
                     id, quote(kept), quote(value));
  }
  check_size(params, most_keys, "params");
}

void Run::log_input(const Message& input) {
  const Message given = input.message("dataset");
  Json dataset{{"name", given.text("name", 500)}, {"digest", given.text("digest")}};
  const auto is_same = [&](const Json& other) {
    return other.at("dataset").at("name") == dataset.at("name") &&
           other.at("dataset").at("digest") == dataset.at("digest");
  };
  if (std::ranges::any_of(inputs, is_same)) {
    return;
  }
  for (const char* field : {"source_type", "source", "schema", "profile"}) {
    if (given.has(field)) {
      dataset[field] = given.any_text(field, 1 << 20);
    }
  }
  inputs.push_back({{"dataset", dataset}, {"tags", write_pairs(input.pairs("tags"))}});
  check_size(inputs, most_inputs, "inputs");
}

void Run::set_tag(const std::string& key, const std::string& value) {
  if (key != "mlflow.runName") {
    tags[key] = value;
    check_size(tags, most_keys, "tags");
  } else if (!value.empty()) {
    name = value;
  }
}

}  // namespace emosweep::mlflow
