#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scheduler/api/mlflow/run.h"

// How a run reads as a job of ours.

namespace emosweep::mlflow {

// What decides a run's sweep, and its row in that sweep's table.
struct Heading {
  std::vector<std::string> datasets;   // The first of these that is one of ours counts.
  std::vector<std::string> mentioned;  // Every dataset that it names. A limited one comes first.
  std::optional<std::string> sweep;
  std::string variant;

  bool operator==(const Heading&) const = default;
};
Heading heading_of(const Run& run);

// The columns of its job and of its result, for `run_job_write`. `objective` is the metric that its
// dataset is ranked by, if it has one of ours.
Json as_job(const Run& run, const std::optional<std::string>& objective);

}  // namespace emosweep::mlflow
