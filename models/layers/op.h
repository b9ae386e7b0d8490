#pragma once

#include <cstdint>
#include <functional>
#include <type_traits>
#include <vector>

#include <ATen/ATen.h>
#include <ATen/core/grad_mode.h>

#include "models/kernels/launch.h"

// What an op with kernels and a backward of its own is made from. Between ops, activations are
// contiguous fp32 matrices with one row for each utterance or token.

namespace emosweep {

using at::Tensor;

// From the gradient of an op's output to those of its inputs, in order. An input that needs none
// may get an undefined tensor.
using Backward = std::function<std::vector<Tensor>(const Tensor& d_output)>;

// Joins `output`, which was computed from `inputs` without autograd, to the graph. `backward` gets
// a contiguous gradient, runs at most once, and is then released with all that it holds.
Tensor with_backward(const Tensor& output, const std::vector<Tensor>& inputs, Backward backward);

void launch(at::Device device, std::int64_t rows, const kernels::Kernel& kernel);

inline float* floats(const Tensor& tensor) {
  TORCH_INTERNAL_ASSERT(tensor.is_contiguous());
  return tensor.data_ptr<float>();
}

template <typename Integer>
Tensor index_tensor(const std::vector<Integer>& values, at::Device device) {
  return at::tensor(at::ArrayRef<Integer>(values), c10::CppTypeToScalarType<Integer>::value)
      .to(device);
}

// A copy of plain structs where kernels can read it. Copies of the array share it.
template <typename T>
class DeviceArray {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  DeviceArray() = default;
  DeviceArray(std::vector<T> values, at::Device device)
      : bytes_(at::from_blob(values.data(), {static_cast<std::int64_t>(values.size() * sizeof(T))},
                             at::kByte)
                   .to(device, at::kByte, /*non_blocking=*/false, /*copy=*/true)) {}

  const T* data() const { return static_cast<const T*>(bytes_.const_data_ptr()); }
  std::int64_t size() const { return bytes_.numel() / sizeof(T); }

 private:
  Tensor bytes_;
};

}  // namespace emosweep
