#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace emosweep {

// Cuts `items` into runs, in order, of at most `budget` each. An item above that has a run to
// itself.
template <typename T>
std::vector<std::span<const T>> cut_into_runs(const std::vector<T>& items, std::int64_t budget,
                                              const auto& size_of) {
  std::vector<std::span<const T>> runs;
  for (auto next = items.begin(); next != items.end();) {
    const auto first = next++;
    std::int64_t taken = size_of(*first);
    while (next != items.end() && (taken += size_of(*next)) <= budget) {
      ++next;
    }
    runs.emplace_back(first, next);
  }
  return runs;
}

}  // namespace emosweep
