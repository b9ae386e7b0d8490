#include "models/emotionic/emotionic.h"

#include <algorithm>
#include <iterator>

namespace emosweep {

EmotionIc::EmotionIc(const ModelOptions& options)
    : parameters_(options.seed, options.device, options.trained),
      precision_(options.precision),
      dropout_rate_(options.settings.real("dropout")),
      decoder_(parameters_, options) {
  const std::int64_t hidden = options.settings.integer("hidden_size");
  std::int64_t joined = options.feature_width;
  if (options.settings.choice<AttentionKind>("attention") != AttentionKind::none) {
    attention_.emplace(parameters_, options);
    attention_norm_ = LayerNorm::make(parameters_, "head.attention_norm", options.feature_width);
    joined += options.feature_width;
  }
  if (options.settings.choice<RecurrenceKind>("recurrence") != RecurrenceKind::none) {
    recurrence_.emplace(parameters_, options);
    recurrence_norm_ = LayerNorm::make(parameters_, "head.recurrence_norm", hidden);
    joined += hidden;
  }
  feature_norm_ = LayerNorm::make(parameters_, "head.feature_norm", options.feature_width);
  fuse_ = Linear::make(parameters_, "head.fuse", joined, hidden);
  classify_ = Linear::make(parameters_, "head.classify", hidden, options.labels);
}

EmotionIc::Layout EmotionIc::lay_out(const Batch& batch, const Dropout& dropout,
                                     const std::optional<Bounds>& bounds) const {
  return {batch.features, dropout,
          attention_ ? std::optional(attention_->lay_out(batch, bounds)) : std::nullopt,
          recurrence_ ? std::optional(recurrence_->lay_out(batch, bounds)) : std::nullopt};
}

Tensor EmotionIc::emissions(const Layout& layout) const {
  const auto& [x, dropout, attention, recurrence] = layout;
  std::vector<Tensor> views;
  if (attention_ && attention) {
    views.push_back(attention_norm_((*attention_)(x, *attention, dropout)));
  }
  if (recurrence_ && recurrence) {
    views.push_back(recurrence_norm_((*recurrence_)(x, *recurrence, dropout)));
  }
  views.push_back(feature_norm_(x));
  return classify_(dropout.at("head")(fuse_(at::cat(views, 1), precision_)), Precision::fp32);
}

Tensor EmotionIc::emissions(const Batch& batch, const Dropout& dropout) const {
  return emissions(lay_out(batch, dropout));
}

// The step's seed goes into a tensor, since a kernel's arguments are the same at every replay.
Dropout EmotionIc::dropout_of(const Batch& batch, std::uint64_t step_seed) const {
  return {dropout_rate_, 0, batch.utterances.bitwise_xor(static_cast<int>(mix(step_seed)))};
}

std::string EmotionIc::rate_setting(const std::string& parameter) const {
  return parameter.starts_with(Decoder::parameter_prefix) ? "crf_lr" : "lr";
}

Tensor EmotionIc::training_loss(const Batch& batch, std::uint64_t step_seed) const {
  const Batch padded = pad_rows(batch, round_up(batch.features.size(0), 16));
  return decoder_.lay_out(padded).loss(emissions(padded, dropout_of(padded, step_seed)));
}

std::optional<FixedStep> EmotionIc::fixed_step(const Batch& batch, std::uint64_t step_seed) const {
  const auto [padded, bounds] = fix_shape(batch);
  const Layout layout = lay_out(padded, dropout_of(padded, step_seed), bounds);
  const Decoding decoding = decoder_.lay_out(padded);

  std::vector<Tensor> inputs{layout.features, layout.dropout.utterances};
  const auto add = [&](const auto& part) {
    std::ranges::copy(part.tensors(), std::back_inserter(inputs));
  };
  add(decoding);
  if (layout.attention) {
    add(*layout.attention);
  }
  if (layout.recurrence) {
    add(*layout.recurrence);
  }
  return FixedStep{{static_cast<int>(layout.features.size(0)), bounds.longest, bounds.dialogues},
                   inputs,
                   [this, layout, decoding] { return decoding.loss(emissions(layout)); }};
}

Evaluation EmotionIc::evaluate(const Batch& batch) const {
  const at::NoGradGuard no_grad;
  return decoder_.lay_out(batch).evaluate(emissions(batch));
}

double EmotionIc::training_flops(const Batch& batch) const {
  const double for_a_row = (attention_ ? attention_->training_flops() : 0) +
                           (recurrence_ ? recurrence_->training_flops() : 0) +
                           6.0 * (fuse_.weight.numel() + classify_.weight.numel());
  return for_a_row * batch.features.size(0);
}

}  // namespace emosweep
