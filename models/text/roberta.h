#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "models/layers/model.h"
#include "models/layers/transformer.h"

namespace emosweep {

// Passages as token sequences, packed one after another with no padding, and the tokens whose last
// states are wanted.
class Sequences {
 public:
  enum class Wanted { class_token, utterance_starts, every_token };

  // `kind` tells apart the sequences that are made for one target, for dropout and for a model that
  // has an embedding for each kind.
  void add(const Passage& passage, Wanted wanted = Wanted::class_token, int kind = 0);

 private:
  friend class Roberta;

  std::vector<int> lengths_;
  std::vector<int> wanted_;
  // For each token:
  std::vector<int> tokens_;
  std::vector<int> places_;
  std::vector<int> kinds_;
  std::vector<int> identities_;  // The same in whichever batch it is.
};

// A checkpoint's weights, with `roberta_prefix` on the encoder's whether the file has it or not.
NamedTensors load_encoder_weights(const std::filesystem::path& path);

// The RoBERTa encoder. Its parameters have Hugging Face's names, after `prefix`.
class Roberta {
 public:
  // Of the options it reads `encoder`, `pretrained` and `precision`.
  Roberta(Parameters& parameters, const ModelOptions& options,
          const std::string& prefix = std::string(roberta_prefix));

  // The last layer's states of the wanted tokens, as [wanted, width]. Of `dropout` it reads the
  // rate and the seed. Row `kind` of `kind_embeddings`, if given, is added to a sequence's tokens.
  Tensor operator()(const Sequences& sequences, Dropout dropout = {},
                    const Tensor& kind_embeddings = {}) const;

  double training_flops(const Sequences& sequences) const;

 private:
  struct Layer {
    SelfAttention attention;
    FeedForward feed_forward;
  };

  Tensor embed(const Sequences& sequences, const Tensor& kind_embeddings) const;

  EncoderShape shape_;
  Precision precision_;
  Tensor words_;
  Tensor positions_;
  Tensor token_types_;
  LayerNorm embedding_norm_;
  std::vector<Layer> layers_;
};

}  // namespace emosweep
