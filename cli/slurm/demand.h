#pragma once

#include <optional>
#include <vector>

#include "common/job/placement.h"

// How many allocations a queue could use.

namespace emosweep::cli {

// Jobs of one sweep that wait for nothing but room.
struct Backlog {
  SweepId sweep;
  std::optional<Device> device;
  int ranks = 1;
  int memory_mib = 0;  // For a rank.
  int jobs = 0;
};

// From the answer of GET /queue.
std::vector<Backlog> read_backlogs(const Json& queue);

struct Demand {
  int allocations = 0;
  std::vector<Backlog> unfit;  // No allocation of those shapes could run these.
};

// What it takes to start all of them at once, on allocations like the best of `shapes` for each.
// While no shape is known, each job counts for one.
Demand measure_demand(const std::vector<Backlog>& backlogs, const std::vector<Capacity>& shapes);

}  // namespace emosweep::cli
