#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/spec/field.h"

namespace emosweep {

enum class Method { grid, random, bayes };
constexpr auto names_of(Method) {
  return std::to_array<std::string_view>({"grid", "random", "bayes"});
}

// Successive halving: at each rung, the best one in `eta` configs goes on.
struct Halving {
  std::vector<int> rungs;  // Epochs, rising.
  double eta = 3;
};
EMOSWEEP_JSON(Halving, rungs, eta)

// What cuts a sweep's jobs short.
struct Limits {
  std::optional<Halving> halving;
  std::optional<double> target;   // Of the objective.
  std::optional<double> seconds;  // During which any of its jobs runs.

  bool is_any() const { return halving || target || seconds; }
};
EMOSWEEP_JSON(Limits, halving, target, seconds)

// How a sweep file says that its parameters are searched.
struct Search {
  Method method = Method::grid;
  std::optional<std::int64_t> run_cap;  // Only a grid may have none.
  std::uint64_t seed = 0;
  Limits limits;
};

// How many of a bayes search's configs are drawn at random, before any has a score.
constexpr std::int64_t random_start(std::int64_t run_cap) {
  return std::min(run_cap, std::clamp<std::int64_t>(run_cap / 3, 4, 10));
}

// Reads those keys of the document. Throws InputError.
Search read_search(const Field& document, std::vector<std::string>& warnings);

// Reads the map under `early_terminate`.
Halving read_halving(const Field& field);

}  // namespace emosweep
