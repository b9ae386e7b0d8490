#include "worker/trainer/reporter.h"

#include <cmath>
#include <cstdio>

#include <fmt/format.h>

namespace emosweep {

void Reporter::progress(double fraction) {
  const auto now = std::chrono::steady_clock::now();
  if (heard_ && now >= next_progress_) {
    next_progress_ = now + std::chrono::milliseconds(500);
    send_(Progressed{std::lerp(part_.first, part_.second, fraction)});
  }
}

void Reporter::measured(int step, const Metrics& metrics) const {
  if (heard_) {
    send_(Measured{step, metrics});
  }
}

void Reporter::log(std::string_view line) const {
  if (heard_) {
    fmt::print(stderr, "{}\n", line);
  }
}

}  // namespace emosweep
