#pragma once

#include <functional>
#include <span>

#include "models/layers/dropout.h"
#include "models/layers/op.h"

namespace emosweep {

using kernels::Link;

// Who looks at whom in a batch of sequences that are packed one after another.
struct AttentionPattern {
  DeviceArray<kernels::Window> windows;
  DeviceArray<Link> links;

  // Calls `link` once for each pair, in the order of the pairs. Every position must be left with
  // something to look at.
  static AttentionPattern make(std::span<const int> lengths, bool causal, at::Device device,
                               const std::function<Link(int sequence, int t, int j)>& link);
};

struct AttentionOptions {
  int heads = 1;
  int queries = 1;
  float scale = 1;
  Dropout dropout;  // On the weights.
};

// Softmax attention with no padding. A row of `projected` holds its queries, its key and its value,
// each of them `heads` parts wide. `bias`, if defined, is [heads, pairs], and is added to the
// query-key products before they are scaled.
Tensor attend(const Tensor& projected, const Tensor& bias, const AttentionPattern& pattern,
              const AttentionOptions& options);

}  // namespace emosweep
