#include "models/text/classifier.h"

namespace emosweep {
namespace {

Sequences sequences_of(const Batch& batch) {
  Sequences sequences;
  for (const Passage& passage : batch.passages) {
    sequences.add(passage);
  }
  return sequences;
}

}  // namespace

Reading RobertaClassifier::reading(const Settings& settings) {
  const std::optional<int> context = settings.is("context", "all")
                                         ? std::nullopt
                                         : std::optional<int>(settings.integer("context"));
  return {.context = context,
          .names = settings.is("speaker_names", "always") ||
                   (settings.is("speaker_names", "with_context") && context != 0)};
}

RobertaClassifier::RobertaClassifier(const ModelOptions& options)
    : parameters_(options.seed, options.device, options.trained),
      dropout_rate_(options.settings.real("dropout")),
      encoder_(parameters_, options),
      classify_(Linear::make(parameters_, "classifier", options.encoder.width, options.labels)) {}

Tensor RobertaClassifier::log_probabilities(const Roberta::Layout& layout) const {
  const Dropout dropout = layout.dropout.at("classifier").reordered(layout.wanted);
  return classify_(dropout(encoder_(layout)), Precision::fp32).log_softmax(1);
}

Tensor RobertaClassifier::training_loss(const Batch& batch, std::uint64_t step_seed) const {
  const auto layout = encoder_.lay_out(sequences_of(batch), {dropout_rate_, step_seed});
  return label_loss(log_probabilities(layout), batch.labels);
}

std::optional<FixedStep> RobertaClassifier::fixed_step(const Batch& batch,
                                                       std::uint64_t step_seed) const {
  Sequences sequences = sequences_of(batch);
  const std::vector<int> shape = sequences.fix_shape();
  const auto layout = encoder_.lay_out(sequences, {dropout_rate_, step_seed});
  const Tensor labels = at::constant_pad_nd(
      batch.labels, {0, layout.wanted.size(0) - batch.labels.size(0)}, no_label);
  std::vector<Tensor> inputs = layout.tensors();
  inputs.push_back(labels);
  return FixedStep{shape, inputs, [this, layout, labels] {
                     return label_loss(log_probabilities(layout), labels);
                   }};
}

Evaluation RobertaClassifier::evaluate(const Batch& batch) const {
  const at::NoGradGuard no_grad;
  return evaluate_labels(log_probabilities(encoder_.lay_out(sequences_of(batch), {})),
                         batch.labels);
}

double RobertaClassifier::training_flops(const Batch& batch) const {
  return encoder_.training_flops(sequences_of(batch));
}

}  // namespace emosweep
