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

  // Fills them up to one of a few shapes, which it returns. States that mean nothing are then
  // wanted too, after the others.
  std::vector<int> fix_shape();

 private:
  friend class Roberta;

  int room_ = 0;  // As `AttentionPattern` takes it.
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
  // Sequences on the device, with the dropout of their tokens.
  struct Layout {
    AttentionPattern pattern;
    Dropout dropout;
    Tensor tokens;
    Tensor places;
    Tensor kinds;
    Tensor wanted;

    std::vector<Tensor> tensors() const;
  };

  // Of the options it reads `encoder`, `pretrained` and `precision`.
  Roberta(Parameters& parameters, const ModelOptions& options,
          const std::string& prefix = std::string(roberta_prefix));

  // Of `dropout` it reads the rate and the seed.
  Layout lay_out(const Sequences& sequences, Dropout dropout) const;

  // The last layer's states of the wanted tokens, as [wanted, width]. Row `kind` of
  // `kind_embeddings`, if given, is added to a sequence's tokens.
  Tensor operator()(const Layout& layout, const Tensor& kind_embeddings = {}) const;
  Tensor operator()(const Sequences& sequences, const Dropout& dropout = {},
                    const Tensor& kind_embeddings = {}) const {
    return (*this)(lay_out(sequences, dropout), kind_embeddings);
  }

  double training_flops(const Sequences& sequences) const;

 private:
  struct Layer {
    SelfAttention attention;
    FeedForward feed_forward;
  };

  Tensor embed(const Layout& layout, const Tensor& kind_embeddings) const;

  EncoderShape shape_;
  Precision precision_;
  Tensor words_;
  Tensor positions_;
  Tensor token_types_;
  LayerNorm embedding_norm_;
  std::vector<Layer> layers_;
};

}  // namespace emosweep
