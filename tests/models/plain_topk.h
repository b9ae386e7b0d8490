#pragma once

#include <string>
#include <vector>

#include "models/layers/model.h"

namespace emosweep {

// The top-k model straight from docs/models.md: one utterance at a time, every field computed, in
// fp64 on the CPU, with stock operations and no dropout.
class PlainTopK {
 public:
  // Copies the weights.
  PlainTopK(Settings settings, const EncoderShape& encoder, const NamedTensors& weights);

  const NamedTensors& weights() const { return weights_; }

  // Each window's weight, q.
  Tensor window_weights(const Passage& passage) const;
  // Each label's probability.
  Tensor predict(const Passage& passage) const;

 private:
  Tensor linear(const std::string& name, const Tensor& x) const;
  Tensor norm(const std::string& name, const Tensor& x) const;
  Tensor encode(const std::string& owner, const Passage& passage) const;
  Tensor unit(const std::string& name, const Tensor& g, const std::vector<int>& heard) const;
  Tensor graph(const Tensor& g, const Passage& passage) const;
  Tensor summarise(const Tensor& g, const Passage& passage) const;

  Settings settings_;
  EncoderShape encoder_;
  NamedTensors weights_;
};

}  // namespace emosweep
