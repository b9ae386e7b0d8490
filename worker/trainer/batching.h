#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace emosweep {

// Cuts `items` into runs, in order, each ending with the item that brings it to `size`.
template <typename T>
std::vector<std::span<const T>> cut_into_runs(const std::vector<T>& items, std::int64_t size,
                                              const auto& size_of) {
  std::vector<std::span<const T>> runs;
  for (auto next = items.begin(); next != items.end();) {
    const auto first = next;
    for (std::int64_t taken = 0; next != items.end() && taken < size; ++next) {
      taken += size_of(*next);
    }
    runs.emplace_back(first, next);
  }
  return runs;
}

}  // namespace emosweep
