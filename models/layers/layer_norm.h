#pragma once

#include <string>

#include "models/layers/parameters.h"

namespace emosweep {

struct LayerNorm {
  Tensor weight;
  Tensor bias;
  double epsilon = 1e-5;

  static LayerNorm make(Parameters& parameters, const std::string& name, std::int64_t width) {
    return {parameters.constant(name + ".weight", {width}, 1),
            parameters.constant(name + ".bias", {width}, 0)};
  }

  Tensor operator()(const Tensor& x) const {
    return at::layer_norm(x, weight.sizes(), weight, bias, epsilon);
  }
};

}  // namespace emosweep
