#include "models/layers/product.h"

namespace emosweep {
namespace {

RightFactor::Route aten_route(const Tensor& matrix, at::ScalarType type) {
  return [right = matrix.to(type)](const Tensor& left, const Tensor& bias, const Tensor& out) {
    if (left.scalar_type() == at::kFloat) {
      at::mm_outf(left, right, const_cast<Tensor&>(out));
    } else if (left.is_cuda()) {
      at::mm_outf(left, right, at::kFloat, const_cast<Tensor&>(out));
    } else {
      out.copy_(at::mm(left, right));
    }
    if (bias.defined()) {
      out.add_(bias);
    }
  };
}

}  // namespace

RightFactor::RightFactor(const Tensor& matrix, at::ScalarType type)
    : rounded_type_(type), route_type_(type), columns_(matrix.size(1)) {
  // oneDNN compiles a kernel for each new shape, which takes longer than a narrow product does.
  constexpr std::int64_t narrow = 128;
  if (matrix.is_cpu() && (columns_ < narrow || !cpu_has_bf16_products())) {
    route_type_ = at::kFloat;
  }
  Tensor right = matrix.detach();
  if (route_type_ != rounded_type_) {
    right = right.to(rounded_type_).to(route_type_);
  }
  if (right.is_cpu() && columns_ >= narrow) {
    route_ = onednn_route(right, route_type_);
  }
  if (!route_) {
    route_ = aten_route(right, route_type_);
  }
}

Tensor RightFactor::multiply(const Tensor& left, const Tensor& bias) const {
  Tensor out = at::empty({left.size(0), columns_}, left.options().dtype(at::kFloat));
  multiply_into(out, left, bias);
  return out;
}

void RightFactor::multiply_into(const Tensor& out, const Tensor& left, const Tensor& bias) const {
  const at::NoGradGuard no_grad;
  route_(left.to(rounded_type_).to(route_type_), bias, out);
}

}  // namespace emosweep
