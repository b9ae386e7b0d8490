#pragma once

#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "common/base/json.h"

// What a trainer writes to its standard output, one JSON line each. Its standard error is the log.
// Rank 0 writes all of them, and ends with Succeeded, Diverged or Failed; another rank writes only
// Failed. A process exits with 0 unless it failed.

namespace emosweep {

// Finite numbers by "<split>.<metric>".
using Metrics = std::map<std::string, double>;

// At most a few a second.
struct Progressed {
  static constexpr std::string_view tag = "progressed";
  double fraction = 0;  // Of the work, should early stopping not cut it short.
};
EMOSWEEP_JSON(Progressed, fraction)

struct Measured {
  static constexpr std::string_view tag = "measured";
  int step = 0;  // The epoch, from 1.
  Metrics metrics;
};
EMOSWEEP_JSON(Measured, step, metrics)

struct Succeeded {
  static constexpr std::string_view tag = "succeeded";
  Metrics metrics;  // Validation and test, at the best epoch.
  // For people to read; nothing is decided by it. Its keys are listed in docs/api.md.
  Json details = Json::object();
  std::vector<std::string> warnings;
};
EMOSWEEP_JSON(Succeeded, metrics, details, warnings)

struct Diverged {
  static constexpr std::string_view tag = "diverged";
  std::string reason;
};
EMOSWEEP_JSON(Diverged, reason)

struct Failed {
  static constexpr std::string_view tag = "failed";
  std::string reason;
};
EMOSWEEP_JSON(Failed, reason)

using Outcome = std::variant<Succeeded, Diverged, Failed>;
using TrainerEvent = std::variant<Progressed, Measured, Succeeded, Diverged, Failed>;

}  // namespace emosweep
