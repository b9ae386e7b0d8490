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

Tensor RobertaClassifier::log_probabilities(const Batch& batch, const Dropout& dropout) const {
  const Tensor states = encoder_(sequences_of(batch), dropout);
  return classify_(dropout.at("classifier")(states), Precision::fp32).log_softmax(1);
}

Tensor RobertaClassifier::training_loss(const Batch& batch, std::uint64_t step_seed) const {
  return label_loss(log_probabilities(batch, {dropout_rate_, step_seed, batch.utterances}),
                    batch.labels);
}

Evaluation RobertaClassifier::evaluate(const Batch& batch) const {
  const at::NoGradGuard no_grad;
  return evaluate_labels(log_probabilities(batch, {}), batch.labels);
}

double RobertaClassifier::training_flops(const Batch& batch) const {
  return encoder_.training_flops(sequences_of(batch));
}

}  // namespace emosweep
