#include "models/layers/product.h"

namespace emosweep {
namespace {

RightFactor::Route aten_route(const Tensor& matrix, at::ScalarType type) {
  return [right = matrix.to(type)](const Tensor& left, const Tensor& bias, const Tensor& out) {
    if (left.scalar_type() == at::kFloat) {
      at::mm_outf(left, right, const_cast<Tensor&>(out));
    } else {
      at::mm_outf(left, right, at::kFloat, const_cast<Tensor&>(out));
    }
    if (bias.defined()) {
      out.add_(bias);
    }
  };
}

}  // namespace

RightFactor::RightFactor(const Tensor& matrix, at::ScalarType type)
    : rounded_type_(type), route_type_(type), columns_(matrix.size(1)) {
  const Tensor right = matrix.detach();
  if (right.is_cuda()) {
    route_ = aten_route(right, type);
    return;
  }
  // oneDNN compiles a kernel for each new shape, which takes longer than a narrow product does.
  const bool is_wide = columns_ >= 128;
  if (is_wide && type == at::kBFloat16 && cpu_has_bf16_products()) {
    route_ = onednn_route(right, type);
  }
  if (!route_) {
    route_type_ = at::kFloat;
    const Tensor widened = right.to(type).to(at::kFloat);
    route_ = is_wide ? onednn_route(widened, at::kFloat) : Route();
    route_ = route_ ? route_ : aten_route(widened, at::kFloat);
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
