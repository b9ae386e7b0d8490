#pragma once

#include <cstdint>
#include <functional>
#include <type_traits>
#include <utility>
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

// Joins `output`, which was computed from `inputs` without autograd, to the graph. An input may be
// undefined. `backward` gets a contiguous gradient, runs at most once, and is then released with
// all that it holds.
Tensor with_backward(const Tensor& output, const std::vector<Tensor>& inputs, Backward backward);

// While one that is on lives, the ops that this thread calls take their plain twins, which are
// made of libtorch's own ops and run no kernel of ours on a GPU.
class StockOps {
 public:
  explicit StockOps(bool is_on = true) : were_on_(std::exchange(in_force, is_on)) {}
  StockOps(const StockOps&) = delete;
  StockOps& operator=(const StockOps&) = delete;
  ~StockOps() { in_force = were_on_; }

  static bool are_on() { return in_force; }

 private:
  static inline thread_local bool in_force = false;
  bool were_on_;
};

void launch(at::Device device, std::int64_t rows, const kernels::Kernel& kernel);

inline float* floats(const Tensor& tensor) {
  TORCH_INTERNAL_ASSERT(tensor.is_contiguous());
  return tensor.data_ptr<float>();
}

// `matrix` is contiguous, and of fp32 or bf16.
inline kernels::Operand operand(const Tensor& matrix) {
  return {matrix.data_ptr(), matrix.scalar_type() == at::kBFloat16};
}

// Does not wait for a GPU.
Tensor upload(const Tensor& on_host, at::Device device);

template <typename Number>
Tensor index_tensor(const std::vector<Number>& values, at::Device device) {
  return upload(at::tensor(at::ArrayRef<Number>(values), c10::CppTypeToScalarType<Number>::value),
                device);
}

// A copy of plain structs where kernels can read it. Copies of the array share it.
template <typename T>
class DeviceArray {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  DeviceArray() = default;
  DeviceArray(std::vector<T> values, at::Device device)
      : bytes_(
            upload(at::from_blob(values.data(), {std::ssize(values), sizeof(T)}, at::kByte).clone(),
                   device)) {}

  const T* data() const { return static_cast<const T*>(bytes_.const_data_ptr()); }
  int size() const { return bytes_.size(0); }
  const Tensor& bytes() const { return bytes_; }

 private:
  Tensor bytes_;
};

}  // namespace emosweep
