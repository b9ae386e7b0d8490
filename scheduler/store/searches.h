#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "scheduler/search/strategy.h"
#include "scheduler/store/database.h"

namespace emosweep {

// A sweep, as far as it takes to work out an Amendment.
struct StoredSearch {
  int version = 0;
  std::string name;
  std::string file;
  Json dataset;  // Its description, or null if it has been removed.
  std::map<std::string, std::string> encoders;
  std::optional<Strategy> strategy;
  std::int64_t upcoming = 0;
  std::optional<std::string> ending;
  bool is_cancelled = false;
  double seconds = 0;
  std::vector<Trial> trials;
};

// The configs that have begun are enough to prune by, and to find that a search has ended. They
// come without their settings. A bayes search is always loaded whole.
enum class Extent { begun, whole };

StoredSearch load_search(Database& database, SweepId id, Extent extent);

}  // namespace emosweep
