#pragma once

#include "models/layers/attention.h"

namespace emosweep {

// The plain twin of `attend`, on sequences padded to the longest.
Tensor attend_with_stock_ops(const Tensor& projected, const AttentionPattern& pattern,
                             const AttentionOptions& options);

}  // namespace emosweep
