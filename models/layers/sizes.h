#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>

// The sizes that batches are filled up to, so that a job meets few shapes.

namespace emosweep {

constexpr int round_up(int count, int step) {
  return (count + step - 1) / step * step;
}

// The series doubles in four steps, of 8 or more each.
constexpr int next_in_series(std::size_t count) {
  return round_up(count, std::max<int>(8, std::bit_floor(count) / 4));
}

}  // namespace emosweep
