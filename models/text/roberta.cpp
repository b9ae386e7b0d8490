#include "models/text/roberta.h"

#include <cmath>
#include <string>

#include "common/base/error.h"
#include "models/layers/attention.h"

namespace emosweep {
namespace {

// Finds weights by the names that a bare RobertaModel gives them.
struct Checkpoint {
  const NamedTensors& weights;
  at::Device device;
  double epsilon;

  Tensor tensor(const std::string& name) const {
    // A model saved with a head has the prefix.
    for (const std::string& key : {name, "roberta." + name}) {
      if (weights.contains(key)) {
        return weights.at(key).to(device, at::kFloat);
      }
    }
    throw InputError("the encoder's weights lack '{}'", name);
  }

  Linear linear(const std::string& name) const {
    return {tensor(name + ".weight"), tensor(name + ".bias")};
  }

  LayerNorm norm(const std::string& name) const {
    return {tensor(name + ".LayerNorm.weight"), tensor(name + ".LayerNorm.bias"), epsilon};
  }

  Linear joined_projections(const std::string& name) const {
    const Linear query = linear(name + ".query");
    const Linear key = linear(name + ".key");
    const Linear value = linear(name + ".value");
    return {at::cat({query.weight, key.weight, value.weight}),
            at::cat({query.bias, key.bias, value.bias})};
  }
};

}  // namespace

Roberta::Roberta(const Json& config, const NamedTensors& weights, at::Device device,
                 Precision precision)
    : precision_(precision), heads_(config.at("num_attention_heads")) {
  const Checkpoint checkpoint{weights, device, config.at("layer_norm_eps")};
  words_ = checkpoint.tensor("embeddings.word_embeddings.weight");
  // RoBERTa counts positions from just past the padding token's id.
  positions_ = checkpoint.tensor("embeddings.position_embeddings.weight")
                   .slice(0, config.at("pad_token_id").get<int>() + 1) +
               checkpoint.tensor("embeddings.token_type_embeddings.weight")[0];
  embedding_norm_ = checkpoint.norm("embeddings");
  for (int index = 0; index < config.at("num_hidden_layers"); ++index) {
    const std::string name = fmt::format("encoder.layer.{}.", index);
    layers_.push_back({
        checkpoint.joined_projections(name + "attention.self"),
        checkpoint.linear(name + "attention.output.dense"),
        checkpoint.norm(name + "attention.output"),
        checkpoint.linear(name + "intermediate.dense"),
        checkpoint.linear(name + "output.dense"),
        checkpoint.norm(name + "output"),
    });
  }
}

Tensor Roberta::hidden_states(std::span<const std::vector<int>> sequences) const {
  return run(sequences, false);
}

Tensor Roberta::first_token_states(std::span<const std::vector<int>> sequences) const {
  return run(sequences, true);
}

Tensor Roberta::run(std::span<const std::vector<int>> sequences, bool first_tokens_only) const {
  const at::NoGradGuard no_grad;
  const at::Device device = words_.device();
  std::vector<int> tokens;
  std::vector<int> places;
  std::vector<int> firsts;
  std::vector<int> lengths;
  for (const auto& sequence : sequences) {
    firsts.push_back(tokens.size());
    lengths.push_back(sequence.size());
    for (int place = 0; const int token : sequence) {
      tokens.push_back(token);
      places.push_back(place++);
    }
  }
  const auto pattern = AttentionPattern::make(lengths, /*causal=*/false, device,
                                              [](int, int, int) { return Link::first_query; });
  const AttentionOptions options{
      .heads = heads_,
      .scale = std::sqrt(static_cast<float>(heads_) / static_cast<float>(width()))};

  Tensor x = embedding_norm_(words_.index_select(0, index_tensor(tokens, device)) +
                             positions_.index_select(0, index_tensor(places, device)));
  for (const Layer& layer : layers_) {
    Tensor attended = attend(layer.project(x, precision_), {}, pattern, options);
    if (first_tokens_only && &layer == &layers_.back()) {
      const Tensor rows = index_tensor(firsts, device);
      attended = attended.index_select(0, rows);
      x = x.index_select(0, rows);
    }
    x = layer.attention_norm(layer.output(attended, precision_).add_(x));
    Tensor inner = layer.expand(x, precision_);
    x = layer.feed_forward_norm(layer.contract(at::gelu_(inner), precision_).add_(x));
  }
  return x;
}

}  // namespace emosweep
