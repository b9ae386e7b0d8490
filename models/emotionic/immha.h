#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "models/layers/attention.h"
#include "models/layers/layer_norm.h"
#include "models/layers/linear.h"
#include "models/layers/model.h"

namespace emosweep {

enum class AttentionKind { immha, mha, self_only, others_only, none };
constexpr auto names_of(AttentionKind) {
  return std::to_array<std::string_view>({"immha", "mha", "self_only", "others_only", "none"});
}

// Identity-masked multi-head attention: Transformer layers in which an utterance asks its own
// speaker's utterances with one query and the others' with another.
class Immha {
 public:
  Immha(Parameters& parameters, const ModelOptions& options);

  // [rows, feature width]
  Tensor operator()(const Batch& batch, const Dropout& dropout) const;

  double training_flops() const;

 private:
  struct Layer {
    Linear content;   // To the queries, the key and the value.
    Linear position;  // To the queries and the key.
    Linear output;
    LayerNorm attention_norm;
    Linear expand;
    Linear contract;
    LayerNorm feed_forward_norm;
  };

  // What all layers share of a batch.
  struct Context {
    AttentionPattern pattern;
    Tensor positions;  // [longest dialogue, head width]
    Tensor pairs;      // Each pair's place in a table of [queries, t, j].
  };

  Link link(const std::vector<int>& speakers, int t, int j) const;
  Context prepare(const Batch& batch) const;
  Tensor position_scores(const Layer& layer, const Context& context) const;

  AttentionKind kind_;
  int heads_;
  int head_width_;
  int queries_;
  bool causal_;
  float scale_;
  Precision precision_;
  std::vector<Layer> layers_;
};

}  // namespace emosweep
