#pragma once

#include "models/text/roberta.h"
#include "models/text/script.h"

namespace emosweep {

// The model `roberta`: one encoder, and a linear classifier on its class token.
class RobertaClassifier final : public Model {
 public:
  static Reading reading(const Settings& settings);

  explicit RobertaClassifier(const ModelOptions& options);

  const Parameters& parameters() const override { return parameters_; }
  Recipe recipe() const override { return Recipe::fine_tuning; }
  Tensor training_loss(const Batch& batch, std::uint64_t step_seed) const override;
  Evaluation evaluate(const Batch& batch) const override;
  double training_flops(const Batch& batch) const override;

 private:
  Tensor log_probabilities(const Batch& batch, const Dropout& dropout) const;

  Parameters parameters_;
  float dropout_rate_;
  Roberta encoder_;
  Linear classify_;
};

}  // namespace emosweep
