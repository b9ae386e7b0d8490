#pragma once

#include <cstdint>
#include <string_view>

#include "models/layers/op.h"

namespace emosweep {

// Dropout whose mask is a function of a seed, the place in the model, the utterance and the
// element. The default drops nothing.
struct Dropout {
  float rate = 0;
  std::uint64_t seed = 0;
  Tensor utterances;  // int32: for each row, a number that it has in any batch

  // With masks of its own, for one part of the model.
  Dropout at(std::string_view place) const { return {rate, derive_seed(seed, place), utterances}; }

  // For the same utterances with their rows in another order.
  Dropout reordered(const Tensor& rows) const;

  kernels::Mask mask() const;

  Tensor operator()(const Tensor& x) const;
};

}  // namespace emosweep
