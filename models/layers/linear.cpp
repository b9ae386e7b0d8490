#include "models/layers/linear.h"

#include <cmath>

#include "models/layers/product.h"

namespace emosweep {

Linear Linear::make_without_bias(Parameters& parameters, const std::string& name,
                                 std::int64_t inputs, std::int64_t outputs) {
  return {parameters.uniform(name + ".weight", {outputs, inputs}, 1 / std::sqrt(inputs)), {}};
}

Linear Linear::make(Parameters& parameters, const std::string& name, std::int64_t inputs,
                    std::int64_t outputs) {
  return {make_without_bias(parameters, name, inputs, outputs).weight,
          parameters.uniform(name + ".bias", {outputs}, 1 / std::sqrt(inputs))};
}

Tensor Linear::operator()(const Tensor& x, Precision precision) const {
  const Tensor rounded = x.detach().to(operand_type(precision));
  std::vector<Tensor> inputs{x, weight};
  if (bias.defined()) {
    inputs.push_back(bias);
  }
  return with_backward(
      RightFactor(weight.detach().t(), precision).multiply(rounded, bias), inputs,
      [layer = *this, rounded, precision, needs_d_x = x.requires_grad()](const Tensor& d_y) {
        const Tensor d_rounded = d_y.to(operand_type(precision));
        std::vector<Tensor> gradients{
            needs_d_x ? RightFactor(layer.weight, precision).multiply(d_rounded) : Tensor(),
            weight_gradient(rounded, d_rounded, precision)};
        if (layer.bias.defined()) {
          gradients.push_back(d_y.sum(0));
        }
        return gradients;
      });
}

Tensor weight_gradient(const Tensor& x, const Tensor& d_y, Precision precision) {
  return RightFactor(x, precision).multiply(d_y.t());
}

}  // namespace emosweep
