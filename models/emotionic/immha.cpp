#include "models/emotionic/immha.h"

#include <algorithm>
#include <cmath>

#include "common/base/error.h"

namespace emosweep {
namespace {

// Sines in the even columns and cosines in the odd ones, as in the Transformer.
Tensor sinusoids(int length, int width) {
  const Tensor table = at::empty({length, width});
  auto cells = table.accessor<float, 2>();
  for (int i = 0; i < width; ++i) {
    const double frequency = std::pow(10000.0, -static_cast<double>(i - i % 2) / width);
    for (int t = 0; t < length; ++t) {
      cells[t][i] = i % 2 == 0 ? std::sin(t * frequency) : std::cos(t * frequency);
    }
  }
  return table;
}

}  // namespace

Immha::Immha(Parameters& parameters, const ModelOptions& options)
    : kind_(options.settings.choice<AttentionKind>("attention")),
      heads_(options.settings.integer("heads")),
      head_width_(options.feature_width / heads_),
      queries_(kind_ == AttentionKind::immha ? 2 : 1),
      causal_(options.settings.flag("causal")),
      scale_(options.settings.flag("attention_scaled") ? 1 / std::sqrt(2 * head_width_) : 1),
      precision_(options.precision) {
  const int width = options.feature_width;
  if (width % heads_ != 0) {
    throw InputError("heads is {}, which does not divide the feature width, {}", heads_, width);
  }
  const std::int64_t hidden = options.settings.integer("hidden_size");
  for (int index = 0; index < options.settings.integer("attention_layers"); ++index) {
    const std::string name = fmt::format("attention.{}.", index);
    layers_.push_back({
        Linear::make_without_bias(parameters, name + "content", width, (queries_ + 2) * width),
        Linear::make_without_bias(parameters, name + "position", head_width_,
                                  (queries_ + 1) * width),
        Linear::make(parameters, name + "output", width, width),
        LayerNorm::make(parameters, name + "attention_norm", width),
        Linear::make(parameters, name + "expand", width, hidden),
        Linear::make(parameters, name + "contract", hidden, width),
        LayerNorm::make(parameters, name + "feed_forward_norm", width),
    });
  }
}

Link Immha::link(const std::vector<int>& speakers, int t, int j) const {
  const bool same = speakers[t] == speakers[j];
  switch (kind_) {
    case AttentionKind::immha:
      return same ? Link::first_query : Link::second_query;
    case AttentionKind::self_only:
      return same ? Link::first_query : Link::hidden;
    case AttentionKind::others_only:
      if (j == t) {
        return Link::zero_score;
      }
      return same ? Link::hidden : Link::first_query;
    default:
      return Link::first_query;
  }
}

Immha::Context Immha::prepare(const Batch& batch) const {
  std::vector<int> lengths;
  lengths.reserve(batch.speakers.size());
  for (const auto& speakers : batch.speakers) {
    lengths.push_back(speakers.size());
  }
  const std::int64_t longest = std::ranges::max(lengths);
  const at::Device device = batch.features.device();
  std::vector<std::int64_t> pairs;
  auto pattern = AttentionPattern::make(lengths, causal_, device, [&](int dialogue, int t, int j) {
    const Link found = link(batch.speakers[dialogue], t, j);
    pairs.push_back(((found == Link::second_query ? longest : 0) + t) * longest + j);
    return found;
  });
  return {std::move(pattern), sinusoids(longest, head_width_).to(device),
          index_tensor(pairs, device)};
}

// The position products are the same in every dialogue, so they are worked out once and looked up.
Tensor Immha::position_scores(const Layer& layer, const Context& context) const {
  const std::int64_t length = context.positions.size(0);
  const auto parts = layer.position(context.positions, Precision::fp32)
                         .view({length, queries_ + 1, heads_, head_width_})
                         .permute({2, 1, 0, 3})
                         .split_with_sizes({queries_, 1}, 1);
  const Tensor table = at::bmm(parts[0].flatten(1, 2), parts[1].squeeze(1).mT());
  return table.view({heads_, -1}).gather(1, context.pairs.expand({heads_, -1}));
}

Tensor Immha::operator()(const Batch& batch, const Dropout& dropout) const {
  const Context context = prepare(batch);
  Tensor x = batch.features;
  for (int index = 0; const Layer& layer : layers_) {
    const Dropout here = dropout.at(fmt::format("attention.{}.", index++));
    const Tensor attended = attend(layer.content(x, precision_), position_scores(layer, context),
                                   context.pattern, {heads_, queries_, scale_, here.at("weights")});
    x = layer.attention_norm(layer.output(attended, precision_).add_(x));
    const Tensor inner = here.at("inner")(layer.expand(x, precision_).relu_());
    x = layer.feed_forward_norm(here.at("outer")(layer.contract(inner, precision_)).add_(x));
  }
  return x;
}

double Immha::training_flops() const {
  const Layer& layer = layers_.front();
  const double weights = layer.content.weight.numel() + layer.output.weight.numel() +
                         layer.expand.weight.numel() + layer.contract.weight.numel();
  // The features need no gradient.
  return 6 * weights * layers_.size() - 2.0 * layer.content.weight.numel();
}

}  // namespace emosweep
