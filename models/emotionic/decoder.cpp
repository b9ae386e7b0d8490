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

Decoding Decoder::lay_out(const Batch& batch) const {
  if (kind_ == DecoderKind::softmax) {
    return {batch.labels};
  }
  auto speakers = batch.speakers;
  if (kind_ == DecoderKind::linear_crf) {
    for (auto& dialogue : speakers) {
      std::ranges::fill(dialogue, 0);
    }
  }
  // The CRF is small, so it needs no plain twin: it can leave the GPU instead.
  const auto place = [](const Tensor& tensor) {
    return StockOps::are_on() ? tensor.cpu() : tensor;
  };
  const auto& [start, end, self, other] = weights_;
  return {place(batch.labels),
          SkipCrf(speakers, contagion_, {place(start), place(end), place(self), place(other)}),
          online_};
}

Tensor Decoding::loss(const Tensor& emissions) const {
  return crf ? crf->loss(emissions.to(labels.device()), labels).to(emissions.device())
             : label_loss(emissions.log_softmax(1), labels);
}

Evaluation Decoding::evaluate(const Tensor& emissions) const {
  if (!crf) {
    return evaluate_labels(emissions.log_softmax(1), labels);
  }
  const Tensor here = emissions.to(labels.device());
  const Tensor probabilities = is_online ? crf->online_marginals(here) : crf->marginals(here);
  return {loss(here), is_online ? probabilities.argmax(1) : crf->best_path(here), probabilities};
}

std::vector<Tensor> Decoding::tensors() const {
  std::vector<Tensor> all = crf ? crf->tensors() : std::vector<Tensor>();
  all.push_back(labels);
  return all;
}

}  // namespace emosweep
