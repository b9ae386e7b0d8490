#include "tests/models/plain_topk.h"

#include <cmath>

namespace emosweep {
namespace {

Tensor attention(const Tensor& queries, const Tensor& keys, const Tensor& values, int heads) {
  const auto by_head = [&](const Tensor& x) { return x.unflatten(1, {heads, -1}).transpose(0, 1); };
  const Tensor scores = by_head(queries).matmul(by_head(keys).mT());
  return (scores / std::sqrt(keys.size(1) / heads))
      .softmax(2)
      .matmul(by_head(values))
      .transpose(0, 1)
      .flatten(1);
}

}  // namespace

PlainTopK::PlainTopK(Settings settings, const EncoderShape& encoder, const NamedTensors& weights)
    : settings_(std::move(settings)), encoder_(encoder) {
  for (const auto& [name, weight] : weights) {
    weights_[name] = weight.detach().to(at::kCPU, at::kDouble).requires_grad_();
  }
}

Tensor PlainTopK::linear(const std::string& name, const Tensor& x) const {
  return at::linear(x, weights_.at(name + ".weight"), weights_.at(name + ".bias"));
}

Tensor PlainTopK::norm(const std::string& name, const Tensor& x) const {
  return at::layer_norm(x, {encoder_.width}, weights_.at(name + ".weight"),
                        weights_.at(name + ".bias"), 1e-5);
}

// Every token's last state. `owner` is "router." or "fields.<i>.".
Tensor PlainTopK::encode(const std::string& owner, const Passage& passage) const {
  std::vector<std::int64_t> tokens{passage.class_token};
  for (const WrittenUtterance& utterance : passage.utterances) {
    tokens.insert(tokens.end(), utterance.tokens.begin(), utterance.tokens.end());
  }
  const std::string prefix = (settings_.is("field_encoders", "shared") ? "" : owner) + "roberta.";
  const auto table = [&](const char* name) {
    return weights_.at(fmt::format("{}embeddings.{}_embeddings.weight", prefix, name));
  };
  Tensor x = table("word").index({at::tensor(tokens)}) + table("token_type")[0] +
             table("position").narrow(0, encoder_.first_position, tokens.size());
  if (weights_.contains(owner + "embedding")) {
    x = x + weights_.at(owner + "embedding");
  }
  x = norm(prefix + "embeddings.LayerNorm", x);
  for (int index = 0; index < encoder_.layers; ++index) {
    const std::string layer = fmt::format("{}encoder.layer.{}.", prefix, index);
    const std::string self = layer + "attention.self.";
    const Tensor attended = attention(linear(self + "query", x), linear(self + "key", x),
                                      linear(self + "value", x), encoder_.heads);
    x = norm(layer + "attention.output.LayerNorm",
             x + linear(layer + "attention.output.dense", attended));
    const Tensor inner = at::gelu(linear(layer + "intermediate.dense", x));
    x = norm(layer + "output.LayerNorm", x + linear(layer + "output.dense", inner));
  }
  return x;
}

Tensor PlainTopK::unit(const std::string& name, const Tensor& g,
                       const std::vector<int>& heard) const {
  const std::string prefix = "units." + name;
  Tensor sum = g[-1].slice(0, 0, encoder_.width);
  if (!heard.empty()) {
    const auto parts = linear(prefix + ".project", g).chunk(3, 1);
    const Tensor rows = at::tensor(heard);
    const Tensor c =
        attention(parts[0].slice(0, -1), parts[1].index({rows}), parts[2].index({rows}), 8);
    sum = sum + linear(prefix + ".output", c[0]);
  }
  return norm(prefix + ".norm", sum);
}

Tensor PlainTopK::graph(const Tensor& g, const Passage& passage) const {
  const Tensor edges = (g.mm(g.t()) / std::sqrt(encoder_.width)).softmax(1);
  Tensor nodes = g;
  for (const char* layer : {"units.graph.0", "units.graph.1"}) {
    std::vector<Tensor> next;
    for (int i = 0; i < g.size(0); ++i) {
      // From itself; its own speaker, earlier and later; the others, earlier and later.
      std::vector brought(5, at::zeros_like(g[0]));
      for (int j = 0; j < g.size(0); ++j) {
        const bool own = passage.utterances[i].speaker == passage.utterances[j].speaker;
        const int relation = i == j ? 0 : (own ? 1 : 3) + (j > i ? 1 : 0);
        brought[relation] = brought[relation] + edges[i][j] * nodes[j];
      }
      next.push_back(linear(layer, at::cat(brought)).relu());
    }
    nodes = at::stack(next);
  }
  return linear("units.graph.output", nodes.amax(0));
}

Tensor PlainTopK::summarise(const Tensor& g, const Passage& passage) const {
  std::vector<int> all;
  std::vector<int> own;
  std::vector<int> others;
  for (int i = 0; i < passage.history(); ++i) {
    all.push_back(i);
    (passage.utterances[i].speaker == passage.target().speaker ? own : others).push_back(i);
  }
  if (settings_.is("speaker_units", "aware")) {
    return at::cat({unit("others", g, others), unit("own", g, own)});
  }
  if (settings_.is("speaker_units", "n_unit")) {
    return unit("all", g, all);
  }
  if (settings_.is("speaker_units", "gcn")) {
    return graph(g, passage);
  }
  const Tensor one_hot = at::zeros({g.size(0), settings_.integer("max_window") + 1}, at::kDouble);
  std::vector<int> seen;
  for (int i = 0; const WrittenUtterance& utterance : passage.utterances) {
    if (!std::ranges::contains(seen, utterance.speaker)) {
      seen.push_back(utterance.speaker);
    }
    one_hot[i++][std::ranges::find(seen, utterance.speaker) - seen.begin()] = 1;
  }
  return unit("all", at::cat({g, one_hot}, 1), all);
}

Tensor PlainTopK::window_weights(const Passage& passage) const {
  const std::int64_t valid = passage.history() + 1;
  const Tensor q = at::zeros({settings_.integer("max_window") + 1}, at::kDouble);
  if (settings_.is("windows", "all_hard")) {
    return q.index_fill(0, at::arange(valid), 1.0 / valid);
  }
  const Tensor states = encode("router.", passage);
  std::vector<Tensor> g;
  for (std::size_t start = 1; const WrittenUtterance& utterance : passage.utterances) {
    g.push_back(states[std::exchange(start, start + utterance.tokens.size())]);
  }
  const Tensor scores =
      linear("router.score", linear("router.hidden", summarise(at::stack(g), passage)).relu());
  const std::int64_t k =
      settings_.is("windows", "all_soft") ? valid : std::min(valid, settings_.integer("top_k"));
  const auto [best, windows] = scores.slice(0, 0, valid).topk(k);
  return settings_.is("windows", "topk_hard") ? q.index_fill(0, windows, 1.0 / k)
                                              : q.scatter(0, windows, best.softmax(0));
}

Tensor PlainTopK::predict(const Passage& passage) const {
  const Tensor q = window_weights(passage);
  std::vector<Tensor> terms;
  for (int i = 0; i < q.size(0); ++i) {
    const std::string field = fmt::format("fields.{}.", i);
    const Tensor states = encode(field, passage.window(std::min(i, passage.history())));
    terms.push_back(q[i] * linear(field + "classifier", states[0]).softmax(0));
  }
  return at::stack(terms).sum(0);
}

}  // namespace emosweep
