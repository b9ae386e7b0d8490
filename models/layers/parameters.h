#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "models/layers/op.h"

namespace emosweep {

using NamedTensors = std::map<std::string, Tensor>;

// Makes a model's fp32 weights and keeps them by name. A weight's first value depends on the seed
// and its name alone, so the variants of an ablation start alike in the modules that they share.
class Parameters {
 public:
  // Given `trained` values, every weight is one of those, with no copy where none is needed. Making
  // one then throws InputError if it is missing there, or of another shape.
  Parameters(std::uint64_t seed, at::Device device, NamedTensors trained = {})
      : seed_(seed), device_(device), trained_(std::move(trained)) {}

  // Uniform within ±bound.
  Tensor uniform(const std::string& name, at::IntArrayRef shape, double bound);
  Tensor constant(const std::string& name, at::IntArrayRef shape, double value);
  // A copy of `from[source]`.
  Tensor copy(const std::string& name, at::IntArrayRef shape, const NamedTensors& from,
              const std::string& source);

  const NamedTensors& named() const { return named_; }
  // In the order of their making, which is about that of their use.
  const std::vector<std::string>& names() const { return names_; }

  // Those that a backward pass has left, which the parameters then no longer have.
  NamedTensors take_gradients() const;

  // A copy of the values, and the way back to it.
  NamedTensors snapshot() const;
  void restore(const NamedTensors& values) const;

 private:
  Tensor add(const std::string& name, at::IntArrayRef shape,
             const std::function<Tensor()>& first_value);

  std::uint64_t seed_;
  at::Device device_;
  NamedTensors trained_;
  NamedTensors named_;
  std::vector<std::string> names_;
};

}  // namespace emosweep
