#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "models/layers/op.h"

namespace emosweep {

// [texts, width]: signed counts of each text's lower-cased words and punctuation marks, singly and
// in pairs, hashed into `width` columns. A row has length 1, or 0 if there was nothing to count.
Tensor hash_ngrams(std::span<const std::string_view> texts, int width, std::uint64_t seed);

}  // namespace emosweep
