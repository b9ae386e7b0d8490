#pragma once

#include <string_view>

namespace emosweep {

// The version, and a digest of all the source and the pinned libraries that a job's result depends
// on. A change to anything else, such as the scheduler, leaves it as it is.
std::string_view build_id();

}  // namespace emosweep
