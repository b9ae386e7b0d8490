#include "models/emotionic/immha.h"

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

Links links_of(const Settings& settings) {
  using enum Link;
  const bool causal = settings.flag("causal");
  switch (settings.choice<AttentionKind>("attention")) {
    case AttentionKind::immha:
      return {first_query, first_query, second_query, causal};
    case AttentionKind::self_only:
      return {first_query, first_query, hidden, causal};
    case AttentionKind::others_only:
      return {zero_score, hidden, first_query, causal};
    default:
      return {.causal = causal};
  }
}

}  // namespace

Immha::Immha(Parameters& parameters, const ModelOptions& options)
    : links_(links_of(options.settings)),
      heads_(options.settings.integer("heads")),
      head_width_(options.feature_width / heads_),
      queries_(links_.other_speaker == Link::second_query ? 2 : 1),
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
        Linear::make_without_bias(parameters, name + "position", head_width_,
                                  (queries_ + 1) * width),
        {{Linear::make_without_bias(parameters, name + "content", width, (queries_ + 2) * width)},
         {Linear::make(parameters, name + "output", width, width),
          LayerNorm::make(parameters, name + "attention_norm", width)}},
        {Linear::make(parameters, name + "expand", width, hidden),
         kernels::Activation::relu,
         {Linear::make(parameters, name + "contract", hidden, width),
          LayerNorm::make(parameters, name + "feed_forward_norm", width)}},
    });
  }
}

Immha::Layout Immha::lay_out(const Batch& batch, const std::optional<Bounds>& bounds) const {
  std::vector<int> lengths;
  std::vector<int> speakers;
  for (const auto& dialogue : batch.speakers) {
    lengths.push_back(dialogue.size());
    speakers.insert(speakers.end(), dialogue.begin(), dialogue.end());
  }
  const at::Device device = batch.features.device();
  const AttentionPattern pattern(lengths, speakers, links_, device, bounds ? bounds->longest : 0);
  return {pattern, upload(sinusoids(pattern.longest, head_width_), device)};
}

// The position products are the same in every dialogue, so they are worked out once and looked up.
Tensor Immha::position_scores(const Layer& layer, const Tensor& positions) const {
  const std::int64_t length = positions.size(0);
  const auto parts = layer.position(positions, Precision::fp32)
                         .view({length, queries_ + 1, heads_, head_width_})
                         .permute({2, 1, 0, 3})
                         .split_with_sizes({queries_, 1}, 1);
  return at::bmm(parts[0].flatten(1, 2), parts[1].squeeze(1).mT())
      .view({heads_, queries_, length, length});
}

Tensor Immha::operator()(Tensor x, const Layout& layout, const Dropout& dropout) const {
  for (int index = 0; const Layer& layer : layers_) {
    const Dropout here = dropout.at(fmt::format("attention.{}.", index++));
    x = layer.attention(
        x, layout.pattern,
        {heads_, scale_, here.at("weights"), position_scores(layer, layout.positions)}, {},
        precision_);
    x = layer.feed_forward(x, here.at("inner"), here.at("outer"), precision_);
  }
  return x;
}

double Immha::training_flops() const {
  const auto& [position, attention, feed_forward] = layers_.front();
  const double content = attention.projections.front().weight.numel();
  const double weights =
      content + attention.closing.linear.weight.numel() + 2.0 * feed_forward.expand.weight.numel();
  // The features need no gradient.
  return 6 * weights * layers_.size() - 2 * content;
}

}  // namespace emosweep
