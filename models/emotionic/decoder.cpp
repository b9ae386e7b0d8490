#include "models/emotionic/decoder.h"

#include <algorithm>
#include <string>

namespace emosweep {

Decoder::Decoder(Parameters& parameters, const ModelOptions& options)
    : kind_(options.settings.choice<DecoderKind>("decoder")) {
  if (kind_ == DecoderKind::softmax) {
    return;
  }
  const auto make = [&](const char* name, at::IntArrayRef shape) {
    return parameters.uniform(std::string(parameter_prefix) + name, shape, 0.1);
  };
  const int labels = options.labels;
  online_ = options.settings.text("decode") == "online";
  weights_ = {make("start", {labels}), make("end", {labels}), make("self", {labels, labels})};
  if (kind_ == DecoderKind::skipcrf) {
    contagion_ = options.settings.choice<Contagion>("contagion");
    weights_.other = make("other", {labels, labels});
  } else {
    weights_.other = at::zeros_like(weights_.self);
  }
}

SkipCrf Decoder::crf(const Batch& batch) const {
  auto speakers = batch.speakers;
  if (kind_ == DecoderKind::linear_crf) {
    for (auto& dialogue : speakers) {
      std::ranges::fill(dialogue, 0);
    }
  }
  return {speakers, contagion_, weights_};
}

Tensor Decoder::loss(const Tensor& emissions, const Batch& batch) const {
  if (kind_ == DecoderKind::softmax) {
    return label_loss(emissions.log_softmax(1), batch);
  }
  return crf(batch).loss(emissions, batch.labels);
}

Evaluation Decoder::evaluate(const Tensor& emissions, const Batch& batch) const {
  if (kind_ == DecoderKind::softmax) {
    return evaluate_labels(emissions.log_softmax(1), batch);
  }
  const SkipCrf chain = crf(batch);
  const Tensor probabilities =
      online_ ? chain.online_marginals(emissions) : chain.marginals(emissions);
  return {chain.loss(emissions, batch.labels),
          online_ ? probabilities.argmax(1) : chain.best_path(emissions), probabilities};
}

}  // namespace emosweep
