#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "scheduler/api/mlflow/message.h"

namespace emosweep::mlflow {

enum class Status { running, scheduled, finished, failed, killed };
constexpr auto names_of(Status) {
  return std::to_array<std::string_view>({"RUNNING", "SCHEDULED", "FINISHED", "FAILED", "KILLED"});
}

struct Point {
  std::int64_t step = 0;
  std::int64_t timestamp = 0;
  double value = 0;
};
Point read_point(const Message& message);
void to_json(Json& json, const Point& point);
void from_json(const Json& json, Point& point);

// What a client has logged, but for its metrics' histories and its artifacts. What changes it
// throws InputError, and may be repeated.
struct Run {
  JobId id;
  std::string name;
  Status status = Status::running;
  std::optional<std::int64_t> end_time;
  Texts params;
  Texts tags;
  std::map<std::string, Point> metrics;  // The last of each, by step and then by time.
  std::vector<Json> inputs;
  bool is_deleted = false;

  void log_metric(const std::string& key, const Point& point);
  // A param never changes.
  void log_param(const std::string& key, const std::string& value);
  // Takes a DatasetInput.
  void log_input(const Message& input);
  void set_tag(const std::string& key, const std::string& value);
};
EMOSWEEP_JSON(Run, id, name, status, end_time, params, tags, metrics, inputs, is_deleted)

}  // namespace emosweep::mlflow
