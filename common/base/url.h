#pragma once

#include <string>

namespace emosweep {

// So that a path can be added to it, and two spellings of one address are equal.
inline std::string without_trailing_slash(std::string url) {
  url.erase(url.find_last_not_of('/') + 1);
  return url;
}

}  // namespace emosweep
