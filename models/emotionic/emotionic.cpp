#include "models/emotionic/emotionic.h"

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

Tensor EmotionIc::emissions(const Batch& batch, const Dropout& dropout) const {
  std::vector<Tensor> views;
  if (attention_) {
    views.push_back(attention_norm_((*attention_)(batch, dropout)));
  }
  if (recurrence_) {
    views.push_back(recurrence_norm_((*recurrence_)(batch, dropout)));
  }
  views.push_back(feature_norm_(batch.features));
  return classify_(dropout.at("head")(fuse_(at::cat(views, 1), precision_)), Precision::fp32);
}

std::string EmotionIc::rate_setting(const std::string& parameter) const {
  return parameter.starts_with(Decoder::parameter_prefix) ? "crf_lr" : "lr";
}

Tensor EmotionIc::training_loss(const Batch& batch, std::uint64_t step_seed) const {
  return decoder_.loss(emissions(batch, {dropout_rate_, step_seed, batch.utterances}), batch);
}

Evaluation EmotionIc::evaluate(const Batch& batch) const {
  const at::NoGradGuard no_grad;
  return decoder_.evaluate(emissions(batch), batch);
}

double EmotionIc::training_flops(const Batch& batch) const {
  const double for_a_row = (attention_ ? attention_->training_flops() : 0) +
                           (recurrence_ ? recurrence_->training_flops() : 0) +
                           6.0 * (fuse_.weight.numel() + classify_.weight.numel());
  return for_a_row * batch.features.size(0);
}

}  // namespace emosweep
