#pragma once

#include <string>

#include "common/job/hardware.h"
#include "models/layers/parameters.h"

namespace emosweep {

struct Linear {
  Tensor weight;  // [outputs, inputs]
  Tensor bias;    // [outputs], or undefined

  // Adds "<name>.weight" and "<name>.bias", within ±1/√inputs.
  static Linear make(Parameters& parameters, const std::string& name, std::int64_t inputs,
                     std::int64_t outputs);
  static Linear make_without_bias(Parameters& parameters, const std::string& name,
                                  std::int64_t inputs, std::int64_t outputs);

  Tensor operator()(const Tensor& x, Precision precision) const;
};

// For y = x × weightᵀ, summed over the rows. The operands may be of either type.
Tensor weight_gradient(const Tensor& x, const Tensor& d_y, Precision precision);

}  // namespace emosweep
