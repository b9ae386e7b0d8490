#pragma once

#include <span>
#include <vector>

#include "models/layers/dropout.h"
#include "models/layers/op.h"

namespace emosweep {

using kernels::Link;
using kernels::Links;

// Who looks at whom in a batch of sequences that are packed one after another.
struct AttentionPattern {
  // `by_row` has each row's speaker, or is empty if all rows have the same. Shapes are made for
  // sequences of at least `room` positions.
  AttentionPattern(std::vector<int> sequence_lengths, std::vector<int> by_row, Links rule,
                   at::Device device, int room = 0);

  std::vector<int> lengths;
  Links links;
  int longest;  // With padding.
  DeviceArray<kernels::Span> spans;
  Tensor speakers;
};

struct AttentionOptions {
  int heads = 1;
  float scale = 1;
  Dropout dropout;  // On the weights.
  // If defined, [heads, queries, longest, longest]: by the two turns, what is added to a query-key
  // product before it is scaled.
  Tensor bias;
};

// Softmax attention with no padding. `projected` is [rows, parts, width], where the parts are one
// or two queries, the key and the value. A position that sees nothing gets zeros.
Tensor attend(const Tensor& projected, const AttentionPattern& pattern,
              const AttentionOptions& options);

// The same without autograd, for ops that take it in. `projected` is dense, with its rows or its
// parts outermost. What it gives for products is of `type`.
class AttentionPass {
 public:
  AttentionPass(Tensor projected, AttentionPattern pattern, AttentionOptions options,
                at::ScalarType type);

  Tensor forward() const;

  struct Gradients {
    Tensor projected;  // With its strides.
    Tensor bias;
  };
  Gradients backward(const Tensor& d_output) const;

 private:
  kernels::AttentionProblem problem() const;
  void run(std::int64_t for_a_head, const kernels::Kernel& kernel) const;

  Tensor projected_;
  AttentionPattern pattern_;
  AttentionOptions options_;
  at::ScalarType type_;
  Tensor weights_;
};

}  // namespace emosweep
