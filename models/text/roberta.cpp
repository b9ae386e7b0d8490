#include "models/text/roberta.h"

#include <cmath>

#include "models/layers/safetensors.h"

namespace emosweep {

void Sequences::add(const Passage& passage, Wanted wanted, int kind) {
  const std::uint64_t identity = derive_seed(passage.target().row, kind);
  int& length = lengths_.emplace_back(0);
  const auto append = [&](int token, bool is_wanted) {
    if (is_wanted || wanted == Wanted::every_token) {
      wanted_.push_back(tokens_.size());
    }
    tokens_.push_back(token);
    kinds_.push_back(kind);
    identities_.push_back(static_cast<int>(derive_seed(identity, length)));
    places_.push_back(length++);
  };
  append(passage.class_token, wanted == Wanted::class_token);
  for (const WrittenUtterance& utterance : passage.utterances) {
    for (bool is_start = true; const int token : utterance.tokens) {
      append(token, std::exchange(is_start, false) && wanted == Wanted::utterance_starts);
    }
  }
}

NamedTensors load_encoder_weights(const std::filesystem::path& path) {
  NamedTensors weights;
  for (const auto& [name, tensor] : load_safetensors(path)) {
    weights[name.starts_with(roberta_prefix) ? name : std::string(roberta_prefix) + name] = tensor;
  }
  return weights;
}

Roberta::Roberta(Parameters& parameters, const ModelOptions& options, const std::string& prefix)
    : shape_(options.encoder), precision_(options.precision) {
  NamedTensors own;
  for (const auto& [name, shape] : shape_.weights()) {
    own[name] = parameters.copy(prefix + name, shape, options.pretrained,
                                std::string(roberta_prefix) + name);
  }
  const auto linear = [&](const std::string& name) {
    return Linear{own.at(name + ".weight"), own.at(name + ".bias")};
  };
  const auto norm = [&](const std::string& name) {
    return LayerNorm{own.at(name + ".LayerNorm.weight"), own.at(name + ".LayerNorm.bias"),
                     shape_.epsilon};
  };
  words_ = own.at("embeddings.word_embeddings.weight");
  positions_ = own.at("embeddings.position_embeddings.weight");
  token_types_ = own.at("embeddings.token_type_embeddings.weight");
  embedding_norm_ = norm("embeddings");
  for (int index = 0; index < shape_.layers; ++index) {
    const std::string name = fmt::format("encoder.layer.{}.", index);
    layers_.push_back({
        {{linear(name + "attention.self.query"), linear(name + "attention.self.key"),
          linear(name + "attention.self.value")},
         {linear(name + "attention.output.dense"), norm(name + "attention.output")}},
        {linear(name + "intermediate.dense"),
         kernels::Activation::gelu,
         {linear(name + "output.dense"), norm(name + "output")}},
    });
  }
}

Tensor Roberta::embed(const Sequences& sequences, const Tensor& kind_embeddings) const {
  const auto look_up = [](const Tensor& table, const std::vector<int>& rows) {
    return at::embedding(table, index_tensor(rows, table.device()));
  };
  Tensor x = look_up(words_, sequences.tokens_) + token_types_[0] +
             look_up(positions_.slice(0, shape_.first_position), sequences.places_);
  if (kind_embeddings.defined()) {
    x = x + look_up(kind_embeddings, sequences.kinds_);
  }
  return embedding_norm_(x);
}

Tensor Roberta::operator()(const Sequences& sequences, Dropout dropout,
                           const Tensor& kind_embeddings) const {
  const at::Device device = words_.device();
  const AttentionPattern pattern(sequences.lengths_, {}, {}, device);
  const float scale = std::sqrt(static_cast<float>(shape_.heads) / shape_.width);
  dropout.utterances = index_tensor(sequences.identities_, device);

  Tensor x = dropout.at("embeddings")(embed(sequences, kind_embeddings));
  for (int index = 0; const Layer& layer : layers_) {
    const Dropout here = dropout.at(fmt::format("layer.{}.", index++));
    // After the last attention, nothing reads the other tokens.
    const Tensor wanted =
        index == shape_.layers ? index_tensor(sequences.wanted_, device) : Tensor();
    const Dropout after = wanted.defined() ? here.reordered(wanted) : here;
    x = layer.attention(x, pattern, {shape_.heads, scale, here.at("weights")},
                        after.at("attention"), precision_, wanted);
    x = layer.feed_forward(x, {}, after.at("output"), precision_);
  }
  return x;
}

double Roberta::training_flops(const Sequences& sequences) const {
  const double before_attention = 3.0 * shape_.width * shape_.width;
  const double after_attention = shape_.width * (shape_.width + 2.0 * shape_.inner_width);
  const double tokens = sequences.tokens_.size();
  return 6 * (before_attention * tokens * shape_.layers +
              after_attention * (tokens * (shape_.layers - 1) + sequences.wanted_.size()));
}

}  // namespace emosweep
