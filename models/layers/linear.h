#pragma once

#include <string>

#include "common/job/hardware.h"
#include "models/layers/parameters.h"
#include "models/layers/product.h"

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

  // The two passes without autograd, for ops that take a Linear in. `x` and `d_y` are operands:
  // they are rounded already, and their type is the products'. All results are fp32.
  Tensor forward(const Tensor& x) const;
  void forward_into(const Tensor& y, const Tensor& x) const;

  struct Gradients {
    Tensor x;  // Undefined unless it is wanted.
    Tensor weight;
    Tensor bias;
  };
  Gradients backward(const Tensor& x, const Tensor& d_y, bool wants_d_x = true) const;
};

}  // namespace emosweep
