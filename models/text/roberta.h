#pragma once

#include <span>
#include <vector>

#include "common/base/json.h"
#include "models/layers/layer_norm.h"
#include "models/layers/linear.h"

namespace emosweep {

// The RoBERTa encoder, frozen, over sequences packed with no padding.
class Roberta {
 public:
  // From the contents of Hugging Face's config.json and model.safetensors. Throws InputError if a
  // weight is missing.
  Roberta(const Json& config, const NamedTensors& weights, at::Device device, Precision precision);

  int width() const { return words_.size(1); }
  int max_tokens() const { return positions_.size(0); }

  // The last layer's states as [tokens, width], and the same for each sequence's first token alone.
  // A sequence has 1 to `max_tokens` tokens.
  Tensor hidden_states(std::span<const std::vector<int>> sequences) const;
  Tensor first_token_states(std::span<const std::vector<int>> sequences) const;

 private:
  struct Layer {
    Linear project;  // To the query, the key and the value.
    Linear output;
    LayerNorm attention_norm;
    Linear expand;
    Linear contract;
    LayerNorm feed_forward_norm;
  };

  Tensor run(std::span<const std::vector<int>> sequences, bool first_tokens_only) const;

  Precision precision_;
  int heads_;
  Tensor words_;
  Tensor positions_;  // From a sequence's first token on, with the token type added in.
  LayerNorm embedding_norm_;
  std::vector<Layer> layers_;
};

}  // namespace emosweep
