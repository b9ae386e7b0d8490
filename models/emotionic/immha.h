#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "models/emotionic/padding.h"
#include "models/layers/model.h"
#include "models/layers/transformer.h"

namespace emosweep {

enum class AttentionKind { immha, mha, self_only, others_only, none };
constexpr auto names_of(AttentionKind) {
  return std::to_array<std::string_view>({"immha", "mha", "self_only", "others_only", "none"});
}

// Identity-masked multi-head attention: Transformer layers in which an utterance asks its own
// speaker's utterances with one query and the others' with another.
class Immha {
 public:
  // What all layers share of a batch.
  struct Layout {
    AttentionPattern pattern;
    Tensor positions;  // [longest, head width]

    std::vector<Tensor> tensors() const { return {pattern.spans.bytes(), pattern.speakers}; }
  };

  Immha(Parameters& parameters, const ModelOptions& options);

  Layout lay_out(const Batch& batch, const std::optional<Bounds>& bounds) const;

  // [rows, feature width]
  Tensor operator()(Tensor x, const Layout& layout, const Dropout& dropout) const;

  double training_flops() const;

 private:
  struct Layer {
    Linear position;  // To the queries and the key.
    SelfAttention attention;
    FeedForward feed_forward;
  };

  Tensor position_scores(const Layer& layer, const Tensor& positions) const;

  Links links_;
  int heads_;
  int head_width_;
  int queries_;
  float scale_;
  Precision precision_;
  std::vector<Layer> layers_;
};

}  // namespace emosweep
