#pragma once

#include <optional>
#include <string>

namespace emosweep {

// Empty if the build has no oneDNN of its own.
std::optional<std::string> onednn_version();

}  // namespace emosweep
