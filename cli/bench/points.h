#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/files/http_client.h"
#include "common/job/events.h"

// The made-up curves of the service's benchmarks.

namespace emosweep::cli {

// The steps of a job's batch of that number, from 1. Each step has every one of `metrics` curves.
struct PointBatches {
  int metrics = 1;
  int steps = 1;

  // Of about `size` points.
  static PointBatches of(int size, int most_metrics = 10);

  int size() const { return metrics * steps; }
  std::vector<Measured> make(std::int64_t number) const;
};

// `tracking` is a client of /api/2.0/mlflow in both.

// Logs that many batches to a new run, one after the other, and returns its id.
std::string log_run(const HttpClient& tracking, PointBatches batches, int count);

// Throws unless the last curve of the run, or of the job, has all the points of that many batches.
void check_history(const HttpClient& tracking, const std::string& run, PointBatches batches,
                   int count);

}  // namespace emosweep::cli
