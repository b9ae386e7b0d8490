#include "models/layers/op.h"

#include <utility>

#include <torch/csrc/autograd/custom_function.h>

namespace emosweep {
namespace {

struct Computed : torch::CustomClassHolder {
  Tensor output;
  Backward backward;
  std::vector<std::size_t> places;  // Of the inputs that are defined.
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
    std::vector<Tensor> all = std::exchange(computed->backward, {})(d_outputs[0].contiguous());
    std::vector<Tensor> d_inputs;
    for (const std::size_t place : computed->places) {
      d_inputs.push_back(std::move(all.at(place)));
    }
    d_inputs.emplace_back();  // For `computed`.
    return d_inputs;
  }
};

}  // namespace

Tensor with_backward(const Tensor& output, const std::vector<Tensor>& inputs, Backward backward) {
  if (!at::GradMode::is_enabled()) {
    return output;
  }
  std::vector<Tensor> defined;
  std::vector<std::size_t> places;
  for (std::size_t place = 0; place < inputs.size(); ++place) {
    if (inputs[place].defined()) {
      defined.push_back(inputs[place]);
      places.push_back(place);
    }
  }
  auto computed = c10::make_intrusive<Computed>();
  computed->output = output;
  computed->backward = std::move(backward);
  computed->places = std::move(places);
  return Attach::apply(at::TensorList(defined), computed);
}

Tensor upload(const Tensor& on_host, at::Device device) {
  // libtorch keeps pinned memory from being reused until the copy has run.
  return device.is_cpu() ? on_host
                         : on_host.pin_memory().to(device, on_host.scalar_type(),
                                                   /*non_blocking=*/true);
}

void launch(at::Device device, std::int64_t rows, const kernels::Kernel& kernel) {
  if (device.is_cuda()) {
    TORCH_INTERNAL_ASSERT(!StockOps::are_on());
    const at::DeviceGuard guard(device);
    kernels::launch_on_gpu(rows, kernel);
  } else {
    kernels::launch_on_cpu(rows, kernel);
  }
}

}  // namespace emosweep
