#pragma once

#include <string>
#include <vector>

#include "models/layers/dropout.h"
#include "models/layers/model.h"

namespace emosweep {

// EmotionIC's emissions straight from the equations: one dialogue and one utterance at a time, in
// double precision, with autograd. It shares only its weights and dropout masks with the fast
// model.
class PlainEmotionIc {
 public:
  PlainEmotionIc(Settings settings, const NamedTensors& weights);

  Tensor emissions(const Batch& batch, float dropout_rate, std::uint64_t step_seed);

  const NamedTensors& weights() const { return weights_; }

 private:
  Tensor dialogue_emissions(const Tensor& x) const;
  Tensor attention_layer(const std::string& name, const Tensor& x) const;
  Tensor score(const Tensor& content, const Tensor& position, int t, int j) const;
  Tensor recurrence_layer(const std::string& name, const Tensor& x) const;
  Tensor recalled(const std::vector<Tensor>& states, const std::string& source) const;

  Tensor linear(const std::string& name, const Tensor& x) const;
  Tensor norm(const std::string& name, const Tensor& x) const;
  Tensor mask(const Dropout& place, std::int64_t width) const;

  Settings settings_;
  NamedTensors weights_;
  // Of the dialogue in hand.
  std::vector<int> speakers_;
  Dropout dropout_;
};

}  // namespace emosweep
