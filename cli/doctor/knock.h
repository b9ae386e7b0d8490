#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/job/task.h"

namespace emosweep::cli {

// Connects to each, many at a time, sends nothing, and waits a few seconds for the first byte of a
// greeting. Returns for each why none came, if none did.
std::vector<std::optional<std::string>> knock(const std::vector<Meeting>& doors);

}  // namespace emosweep::cli
