#pragma once

#include <string>

namespace emosweep {

// A file's contents, and what messages call it.
struct Source {
  std::string name;
  std::string bytes;
};

}  // namespace emosweep
