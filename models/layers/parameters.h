#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "models/layers/op.h"

namespace emosweep {

using NamedTensors = std::map<std::string, Tensor>;

// Makes a model's fp32 weights and keeps them by name. A weight's first value depends on the seed
// and its name alone, so the variants of an ablation start alike in the modules that they share.
class Parameters {
 public:
  Parameters(std::uint64_t seed, at::Device device) : seed_(seed), device_(device) {}

  // Uniform within ±bound.
  Tensor uniform(const std::string& name, at::IntArrayRef shape, double bound);
  Tensor constant(const std::string& name, at::IntArrayRef shape, double value);

  const NamedTensors& named() const { return named_; }

  // A copy of the values, and the way back to it.
  NamedTensors snapshot() const;
  void restore(const NamedTensors& values) const;

 private:
  Tensor add(const std::string& name, const Tensor& value);

  std::uint64_t seed_;
  at::Device device_;
  NamedTensors named_;
};

}  // namespace emosweep
