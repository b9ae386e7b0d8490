#include "models/layers/op.h"

#include <utility>

#include <torch/csrc/autograd/custom_function.h>

namespace emosweep {
namespace {

struct Computed : torch::CustomClassHolder {
  Tensor output;
  Backward backward;
};

// One autograd function serves every op, as each takes seconds to compile.
struct Attach : torch::autograd::Function<Attach> {
  static Tensor forward(torch::autograd::AutogradContext* context, at::TensorList /*inputs*/,
                        const c10::intrusive_ptr<Computed>& computed) {
    context->saved_data["op"] = c10::IValue::make_capsule(computed);
    // A new tensor on the same memory, so that a backward that holds the output makes no cycle.
    return std::exchange(computed->output, {}).detach();
  }

  static std::vector<Tensor> backward(torch::autograd::AutogradContext* context,
                                      const std::vector<Tensor>& d_outputs) {
    const auto computed =
        c10::static_intrusive_pointer_cast<Computed>(context->saved_data["op"].toCapsule());
    std::vector<Tensor> d_inputs = std::exchange(computed->backward, {})(d_outputs[0].contiguous());
    d_inputs.emplace_back();  // For `computed`.
    return d_inputs;
  }
};

}  // namespace

Tensor with_backward(const Tensor& output, const std::vector<Tensor>& inputs, Backward backward) {
  if (!at::GradMode::is_enabled()) {
    return output;
  }
  auto computed = c10::make_intrusive<Computed>();
  computed->output = output;
  computed->backward = std::move(backward);
  return Attach::apply(at::TensorList(inputs), computed);
}

void launch(at::Device device, std::int64_t rows, const kernels::Kernel& kernel) {
  if (device.is_cuda()) {
    const at::DeviceGuard guard(device);
    kernels::launch_on_gpu(rows, kernel);
  } else {
    kernels::launch_on_cpu(rows, kernel);
  }
}

}  // namespace emosweep
