#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace emosweep {

// SplitMix64's finaliser: every bit of the result depends on every bit of `x`.
constexpr std::uint64_t mix(std::uint64_t x) {
  x = (x ^ (x >> 30U)) * 0xbf58476d1ce4e5b9U;
  x = (x ^ (x >> 27U)) * 0x94d049bb133111ebU;
  return x ^ (x >> 31U);
}

// The seed of the stream numbered `index` under `seed`.
constexpr std::uint64_t derive_seed(std::uint64_t seed, std::uint64_t index) {
  return mix(mix(seed) + (index + 1) * 0x9e3779b97f4a7c15U);
}

// The seed of the stream called `name` under `seed`.
constexpr std::uint64_t derive_seed(std::uint64_t seed, std::string_view name) {
  for (const char letter : name) {
    seed = derive_seed(seed, static_cast<unsigned char>(letter));
  }
  return seed;
}

// Random bits as a number in [0, 1).
constexpr double to_unit_interval(std::uint64_t bits) {
  return static_cast<double>(bits >> 11U) * 0x1p-53;
}

// Seeded draws that are the same with every standard library, which its distributions are not.
class Random {
 public:
  explicit Random(std::uint64_t seed) : seed_(seed) {}

  std::uint64_t bits() { return derive_seed(seed_, drawn_++); }

  double uniform() { return to_unit_interval(bits()); }

  // In [0, bound). The bias is under bound / 2^64.
  template <typename Integer>
  Integer below(Integer bound) {
    return static_cast<Integer>(bits() % static_cast<std::uint64_t>(bound));
  }

  template <typename T>
  void shuffle(std::vector<T>& items) {
    for (std::size_t left = items.size(); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

 private:
  std::uint64_t seed_;
  std::uint64_t drawn_ = 0;
};

}  // namespace emosweep
