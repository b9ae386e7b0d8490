#pragma once

#include <cstdint>

#include "common/base/random.h"
#include "models/kernels/lanes.h"

namespace emosweep::kernels {

// The mask of one utterance at one place in the model. It is a hash of the element's number, so it
// needs no storage and is the same in whichever batch the utterance is.
class RowMask {
 public:
  EMOSWEEP_KERNEL RowMask(std::uint64_t seed, float rate)
      : seed_(seed),
        threshold_(static_cast<std::uint32_t>(rate * 0x1p32)),
        scale_(1 / (1 - rate)) {}

  EMOSWEEP_KERNEL bool keeps(std::uint32_t element) const {
    const auto low = static_cast<std::uint32_t>(seed_);
    const auto high = static_cast<std::uint32_t>(seed_ >> 32U);
    return scramble(scramble(element ^ low) + high) >= threshold_;
  }

  // What to multiply the element by.
  EMOSWEEP_KERNEL float operator()(std::uint32_t element) const {
    return keeps(element) ? scale_ : 0;
  }

 private:
  // MurmurHash3's finaliser, since 32-bit products vectorise on every CPU.
  EMOSWEEP_KERNEL static std::uint32_t scramble(std::uint32_t x) {
    x = (x ^ (x >> 16U)) * 0x85ebca6bU;
    x = (x ^ (x >> 13U)) * 0xc2b2ae35U;
    return x ^ (x >> 16U);
  }

  std::uint64_t seed_;
  std::uint32_t threshold_;
  float scale_;
};

struct Mask {
  float rate = 0;
  std::uint64_t seed = 0;
  const int* utterances = nullptr;  // What tells the rows apart. Unused at rate 0.

  EMOSWEEP_KERNEL RowMask of(std::int64_t row) const {
    return {rate > 0 ? derive_seed(seed, utterances[row]) : 0, rate};
  }
};

// Its own backward.
struct ApplyMask : Elementwise {
  Mask mask;
  int width;
  const float* input;
  float* output;

  EMOSWEEP_KERNEL void operator()(std::int64_t row, Lanes auto lanes) const {
    const RowMask keep = mask.of(row);
    const float* from = input + row * width;
    float* to = output + row * width;
    lanes.each(width, [=](int i) { to[i] = from[i] * keep(i); });
  }
};

}  // namespace emosweep::kernels
