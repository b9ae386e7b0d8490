#include "cli/slurm/demand.h"

#include <algorithm>
#include <cmath>

namespace emosweep::cli {
namespace {

int jobs_at_once(const Capacity& shape, const Backlog& backlog) {
  if (backlog.device.value_or(shape.device) != shape.device) {
    return 0;
  }
  const int by_memory = shape.memory_for_a_rank(backlog.ranks) / std::max(1, backlog.memory_mib);
  if (shape.device == Device::cpu) {
    return std::min(shape.units / backlog.ranks, by_memory);
  }
  if (backlog.ranks == 1) {
    return std::min(shape.slots, shape.units * by_memory);
  }
  return by_memory > 0 ? shape.units / backlog.ranks : 0;
}

}  // namespace

std::vector<Backlog> read_backlogs(const Json& queue) {
  std::vector<Backlog> backlogs;
  for (const Json& sweep : queue) {
    for (const Json& ready : sweep.at("ready")) {
      backlogs.push_back({sweep.at("sweep").get<SweepId>(),
                          sweep.at("device").get<std::optional<Device>>(), sweep.at("ranks"),
                          ready.at("memory_mib"), ready.at("jobs")});
    }
  }
  return backlogs;
}

Demand measure_demand(const std::vector<Backlog>& backlogs, const std::vector<Capacity>& shapes) {
  Demand demand;
  double allocations = 0;
  for (const Backlog& backlog : backlogs) {
    int at_once = shapes.empty() ? 1 : 0;
    for (const Capacity& shape : shapes) {
      at_once = std::max(at_once, jobs_at_once(shape, backlog));
    }
    if (at_once == 0) {
      demand.unfit.push_back(backlog);
    } else {
      allocations += static_cast<double>(backlog.jobs) / at_once;
    }
  }
  demand.allocations = std::ceil(allocations - 1e-9);  // So that nine ninths are one.
  return demand;
}

}  // namespace emosweep::cli
