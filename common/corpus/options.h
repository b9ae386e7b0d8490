#pragma once

#include <optional>
#include <string>
#include <vector>

namespace emosweep {

// What a user may say of their files, under the names of the command line's flags.
struct ReadOptions {
  std::string encoding = "UTF-8";
  std::vector<std::string> columns;  // Each as in "text=body".
  std::optional<std::string> order_by;
  std::optional<std::string> neutral;
  std::optional<std::string> within;  // A folder or file inside what is read.
};

// A table that is read for labelling needs no labels, and keeps all its cells.
enum class Purpose { training, labelling };

}  // namespace emosweep
