#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/job/events.h"

// What this process counts for Prometheus, from any thread. Every label's value must come from a
// small set that the program fixes, and never from a user.

namespace emosweep {

void count_request(std::string_view operation, int status, double seconds);
void count_commit(double seconds);
// One that ended with its job queued again; without a cause, because its worker was lost.
void count_lost_attempt(std::optional<Cause> cause);

// A value that is looked up when it is asked for.
struct Gauge {
  using Labels = std::map<std::string, std::string>;

  std::string name;
  std::string help;
  std::map<Labels, double> values;
};

// All that has been counted, and the gauges, in Prometheus's text format.
std::string prometheus_text(const std::vector<Gauge>& gauges);

}  // namespace emosweep
