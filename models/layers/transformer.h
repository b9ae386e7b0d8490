#pragma once

#include <vector>

#include "models/layers/attention.h"
#include "models/layers/layer_norm.h"
#include "models/layers/linear.h"

// The two halves of a Transformer layer, as IMMHA and RoBERTa both have them. Each is one op, in
// which every kernel writes its result in the type that the next product reads.

namespace emosweep {

// How either half ends: LayerNorm(dropout(linear(inner)) + the half's input).
struct Closing {
  Linear linear;
  LayerNorm norm;
};

struct SelfAttention {
  // To the queries, the key and the value: one for all of them, or one for each.
  std::vector<Linear> projections;
  Closing closing;

  // If `wanted` is defined, the result has only those rows, and `closing_dropout` is for them.
  Tensor operator()(const Tensor& x, const AttentionPattern& pattern,
                    const AttentionOptions& options, const Dropout& closing_dropout,
                    Precision precision, const Tensor& wanted = {}) const;
};

struct FeedForward {
  Linear expand;
  kernels::Activation activation;
  Closing closing;

  Tensor operator()(const Tensor& x, const Dropout& inner_dropout, const Dropout& closing_dropout,
                    Precision precision) const;
};

}  // namespace emosweep
