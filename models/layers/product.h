#pragma once

#include <functional>

#include "common/job/hardware.h"
#include "models/layers/op.h"

namespace emosweep {

// The type that a product's operands are rounded to. Sums and results are fp32 either way.
inline at::ScalarType operand_type(Precision precision) {
  return precision == Precision::bf16 ? at::kBFloat16 : at::kFloat;
}

// Where it has none, bf16 operands are multiplied as fp32, to the same effect.
inline bool cpu_has_bf16_products() {
  return __builtin_cpu_supports("avx512bf16") != 0;
}

// The right side of matrix products, rounded and laid out once for the fastest route that the
// machine has. Every large product of the models goes through here. Autograd does not see it.
class RightFactor {
 public:
  // Writes left × matrix + bias into `out`. `bias` may be undefined.
  using Route = std::function<void(const Tensor& left, const Tensor& bias, const Tensor& out)>;

  // `matrix` is [inner, columns], and dense. `type` is what both sides are rounded to.
  RightFactor(const Tensor& matrix, at::ScalarType type);

  // `left` is [rows, inner], of either type, and may be some columns of a matrix or their
  // transpose. The result is fp32 and contiguous.
  Tensor multiply(const Tensor& left, const Tensor& bias = {}) const;
  void multiply_into(const Tensor& out, const Tensor& left, const Tensor& bias = {}) const;

 private:
  at::ScalarType rounded_type_;
  at::ScalarType route_type_;
  std::int64_t columns_;
  Route route_;
};

// Empty if the build has no oneDNN, or oneDNN has no fast product of that type on this CPU.
RightFactor::Route onednn_route(const Tensor& matrix, at::ScalarType type);

}  // namespace emosweep
