#pragma once

#include <array>
#include <string>
#include <string_view>

#include "common/base/enum.h"

namespace emosweep {

enum class Availability { ready, draining, drained, out_of_service, away };
constexpr auto names_of(Availability) {
  return std::to_array<std::string_view>(
      {"ready", "draining", "drained", "out_of_service", "away"});
}

// A worker's `state`, which the REST API has as one text.
struct WorkerState {
  Availability availability = Availability::away;
  std::string outage;  // Why it is out of service, if it is.

  // Throws InputError unless `text` could have given it.
  static WorkerState parse(const std::string& given);
  std::string text() const;
};

}  // namespace emosweep
