#include "tests/models/plain_emotionic.h"

#include <cmath>
#include <utility>

namespace emosweep {
namespace {

Tensor positions(std::int64_t length, std::int64_t width) {
  const Tensor column = at::arange(width, at::kDouble);
  const Tensor angle = at::arange(length, at::kDouble).unsqueeze(1) /
                       at::pow(10000, 2 * (column / 2).floor() / width);
  return at::where(column.remainder(2) == 0, angle.sin(), angle.cos());
}

}  // namespace

PlainEmotionIc::PlainEmotionIc(Settings settings, const NamedTensors& weights)
    : settings_(std::move(settings)) {
  for (const auto& [name, weight] : weights) {
    weights_[name] = weight.detach().to(at::kCPU, at::kDouble).requires_grad_();
  }
}

Tensor PlainEmotionIc::emissions(const Batch& batch, float dropout_rate, std::uint64_t step_seed) {
  std::vector<Tensor> parts;
  for (std::int64_t first = 0; const auto& speakers : batch.speakers) {
    const auto rows = [&](const Tensor& all) {
      return all.cpu().narrow(0, first, speakers.size());
    };
    speakers_ = speakers;
    dropout_ = {dropout_rate, step_seed, rows(batch.utterances)};
    parts.push_back(dialogue_emissions(rows(batch.features).to(at::kDouble)));
    first += std::ssize(speakers);
  }
  return at::cat(parts);
}

Tensor PlainEmotionIc::dialogue_emissions(const Tensor& x) const {
  const std::int64_t hidden = settings_.integer("hidden_size");
  std::vector<Tensor> views;
  if (settings_.text("attention") != "none") {
    Tensor y = x;
    for (int layer = 0; layer < settings_.integer("attention_layers"); ++layer) {
      y = attention_layer(fmt::format("attention.{}.", layer), y);
    }
    views.push_back(norm("head.attention_norm", y));
  }
  if (settings_.text("recurrence") != "none") {
    Tensor y = x;
    for (int layer = 0; layer < settings_.integer("recurrence_layers"); ++layer) {
      const std::string name = fmt::format("recurrence.{}", layer);
      y = recurrence_layer(name + ".", layer > 0 ? y * mask(dropout_.at(name), hidden) : y);
    }
    views.push_back(norm("head.recurrence_norm", y));
  }
  views.push_back(norm("head.feature_norm", x));
  return linear("head.classify",
                linear("head.fuse", at::cat(views, 1)) * mask(dropout_.at("head"), hidden));
}

Tensor PlainEmotionIc::attention_layer(const std::string& name, const Tensor& x) const {
  const std::int64_t length = x.size(0);
  const std::int64_t heads = settings_.integer("heads");
  const std::int64_t width = x.size(1) / heads;
  const Dropout here = dropout_.at(name);
  const Tensor content = linear(name + "content", x).view({length, -1, heads, width});
  const Tensor position =
      linear(name + "position", positions(length, width)).view({length, -1, heads, width});
  const Tensor kept = mask(here.at("weights"), length * heads).view({length, length, heads});

  std::vector<Tensor> attended;
  for (int t = 0; t < length; ++t) {
    std::vector<Tensor> scores;
    scores.reserve(length);
    for (int j = 0; j < length; ++j) {
      scores.push_back(score(content, position, t, j));
    }
    const Tensor weights = at::stack(scores).softmax(0) * kept[t];
    attended.push_back((weights.unsqueeze(2) * content.select(1, -1)).sum(0).flatten());
  }
  const Tensor y = norm(name + "attention_norm", x + linear(name + "output", at::stack(attended)));
  Tensor inner = linear(name + "expand", y).relu();
  inner = inner * mask(here.at("inner"), inner.size(1));
  return norm(name + "feed_forward_norm",
              y + linear(name + "contract", inner) * mask(here.at("outer"), y.size(1)));
}

// Of t on j, for each head.
Tensor PlainEmotionIc::score(const Tensor& content, const Tensor& position, int t, int j) const {
  const std::string& kind = settings_.text("attention");
  const bool same = speakers_[t] == speakers_[j];
  Tensor zero = at::zeros({content.size(2)}, at::kDouble);
  if (kind == "others_only" && j == t) {
    return zero;
  }
  if ((settings_.flag("causal") && j > t) || (kind == "self_only" && !same) ||
      (kind == "others_only" && same)) {
    return zero - INFINITY;
  }
  const int query = kind == "immha" && !same ? 1 : 0;
  const Tensor sum =
      (content[t][query] * content[j][-2] + position[t][query] * position[j][-1]).sum(1);
  return settings_.flag("attention_scaled") ? sum / std::sqrt(2 * content.size(3)) : sum;
}

// Eq. 3. Each W(a ⊕ b) is written as a sum of products.
Tensor PlainEmotionIc::recurrence_layer(const std::string& name, const Tensor& x) const {
  const std::map<std::string, std::vector<std::string>> sources_of{{"diagru", {"self", "other"}},
                                                                   {"self_only", {"self"}},
                                                                   {"others_only", {"other"}},
                                                                   {"gru", {"previous"}}};
  const std::vector<std::string>& sources = sources_of.at(settings_.text("recurrence"));
  const std::int64_t hidden = settings_.integer("hidden_size");
  std::vector<Tensor> states;
  for (int t = 0; t < x.size(0); ++t) {
    const std::vector<Tensor> from_x = linear(name + "input", x[t]).split(hidden);
    Tensor update = from_x[0];
    std::vector<Tensor> kept;
    for (int i = 0; i < std::ssize(sources); ++i) {
      const Tensor h = recalled(states, sources[i]);
      const std::vector<Tensor> from_h = weights_.at(name + "gates")[i].mv(h).split(hidden);
      kept.push_back((from_x[2 + i] + from_h[0]).sigmoid() * h);
      update = update + from_h[1];
    }
    const Tensor z = update.sigmoid();
    const Tensor candidate = (from_x[1] + weights_.at(name + "candidate").mv(at::cat(kept))).tanh();
    const Tensor own = sources[0] == "other" ? at::zeros_like(z) : recalled(states, sources[0]);
    states.push_back((1 - z) * own + z * candidate);
  }
  return at::stack(states);
}

// Eq. 4, for the turn after the last of `states`.
Tensor PlainEmotionIc::recalled(const std::vector<Tensor>& states,
                                const std::string& source) const {
  const int t = std::ssize(states);
  for (int j = t - 1; j >= 0; --j) {
    if (source == "previous") {
      return states[j];
    }
    if ((speakers_[j] == speakers_[t]) == (source == "self")) {
      const double lateness = t - j - settings_.real("mu_" + source);
      return states[j] / (1 + std::exp(lateness / settings_.real("gamma_" + source)));
    }
  }
  return at::zeros({settings_.integer("hidden_size")}, at::kDouble);
}

Tensor PlainEmotionIc::linear(const std::string& name, const Tensor& x) const {
  const Tensor product = x.matmul(weights_.at(name + ".weight").t());
  return weights_.contains(name + ".bias") ? product + weights_.at(name + ".bias") : product;
}

Tensor PlainEmotionIc::norm(const std::string& name, const Tensor& x) const {
  const Tensor centred = x - x.mean(1, true);
  return centred / (centred.square().mean(1, true) + 1e-5).sqrt() * weights_.at(name + ".weight") +
         weights_.at(name + ".bias");
}

Tensor PlainEmotionIc::mask(const Dropout& place, std::int64_t width) const {
  return place(at::ones({std::ssize(speakers_), width})).to(at::kDouble);
}

}  // namespace emosweep
