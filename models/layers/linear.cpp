#include "models/layers/linear.h"

#include <cmath>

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
  const at::ScalarType type = operand_type(precision);
  if (StockOps::are_on()) {
    const Tensor product = at::linear(x.to(type), weight.to(type)).to(at::kFloat);
    return bias.defined() ? product + bias : product;
  }
  const Tensor rounded = x.detach().to(type);
  return with_backward(forward(rounded), {x, weight, bias},
                       [layer = *this, rounded, wants_d_x = x.requires_grad()](const Tensor& d_y) {
                         const Gradients d =
                             layer.backward(rounded, d_y.to(rounded.dtype()), wants_d_x);
                         return std::vector{d.x, d.weight, d.bias};
                       });
}

Tensor Linear::forward(const Tensor& x) const {
  Tensor y = at::empty({x.size(0), weight.size(0)}, weight.options());
  forward_into(y, x);
  return y;
}

void Linear::forward_into(const Tensor& y, const Tensor& x) const {
  RightFactor(weight.detach().t(), x.scalar_type()).multiply_into(y, x, bias);
}

Linear::Gradients Linear::backward(const Tensor& x, const Tensor& d_y, bool wants_d_x) const {
  const Tensor d_bias = bias.defined() ? d_y.sum(0).to(at::kFloat) : Tensor();
  return {wants_d_x ? RightFactor(weight, x.scalar_type()).multiply(d_y) : Tensor(),
          RightFactor(x, x.scalar_type()).multiply(d_y.t()), d_bias};
}

}  // namespace emosweep
