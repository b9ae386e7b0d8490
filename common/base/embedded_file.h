#pragma once

#include <string_view>

namespace emosweep {

// A text file compiled into the program by `emosweep_embed` in CMake.
struct EmbeddedFile {
  std::string_view name;
  std::string_view text;
};

}  // namespace emosweep
