#pragma once

#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "common/base/json.h"

// What a trainer writes to its standard output, one JSON line each. Its standard error is the log.
// Rank 0 writes all of them, and ends with Succeeded, Diverged or Failed; another rank writes only
// Progressed and Failed. A process exits with 0 unless it failed for a cause other than yielding.

namespace emosweep {

// Finite numbers by "<split>.<metric>".
using Metrics = std::map<std::string, double>;

// What a job runs on. It comes first.
struct Platform {
  static constexpr std::string_view tag = "platform";
  std::string build;
  std::map<std::string, std::string> libraries;  // Versions by name.
  std::string hardware;
};
EMOSWEEP_JSON(Platform, build, libraries, hardware)

// At most a few a second. It is also the sign of life.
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

// There is a new file at `RankJob::checkpoint`.
struct Checkpointed {
  static constexpr std::string_view tag = "checkpointed";
  double seconds = 0;  // That writing it took.
};
EMOSWEEP_JSON(Checkpointed, seconds)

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

// Why an attempt did not get to its end, which decides what becomes of its job.
enum class Cause {
  job,      // It would fail alike every time.
  crash,    // A trainer died or hung.
  memory,   // There was too little.
  machine,  // Such as a full disk.
  link,     // Its ranks lost each other.
  yielded,  // It was asked to.
};
constexpr auto names_of(Cause) {
  return std::to_array<std::string_view>({"job", "crash", "memory", "machine", "link", "yielded"});
}

struct Failed {
  static constexpr std::string_view tag = "failed";
  std::string reason;
  Cause cause = Cause::job;
};
EMOSWEEP_JSON(Failed, reason, cause)

using Outcome = std::variant<Succeeded, Diverged, Failed>;
using TrainerEvent =
    std::variant<Platform, Progressed, Measured, Checkpointed, Succeeded, Diverged, Failed>;

}  // namespace emosweep
