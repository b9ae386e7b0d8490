#include "models/layers/parameters.h"

#include <ATen/Parallel.h>
#include <fmt/ranges.h>

#include "common/base/error.h"
#include "common/base/random.h"

namespace emosweep {
namespace {

const Tensor& find(const NamedTensors& values, const std::string& name, at::IntArrayRef shape) {
  const auto found = values.find(name);
  if (found == values.end() || found->second.sizes() != shape) {
    throw InputError("the weights do not fit the model: they lack '{}' of the shape {}", name,
                     shape.vec());
  }
  return found->second;
}

}  // namespace

Tensor Parameters::uniform(const std::string& name, at::IntArrayRef shape, double bound) {
  return add(name, shape, [&] {
    const std::uint64_t seed = derive_seed(seed_, name);
    Tensor value = at::empty(shape);
    float* elements = floats(value);
    at::parallel_for(0, value.numel(), 1 << 16, [&](std::int64_t begin, std::int64_t end) {
      for (std::int64_t i = begin; i < end; ++i) {
        elements[i] = bound * (2 * to_unit_interval(derive_seed(seed, i)) - 1);
      }
    });
    return value;
  });
}

Tensor Parameters::constant(const std::string& name, at::IntArrayRef shape, double value) {
  return add(name, shape, [&] { return at::full(shape, value, at::kFloat); });
}

Tensor Parameters::copy(const std::string& name, at::IntArrayRef shape, const NamedTensors& from,
                        const std::string& source) {
  return add(name, shape, [&] { return find(from, source, shape).clone(); });
}

Tensor Parameters::add(const std::string& name, at::IntArrayRef shape,
                       const std::function<Tensor()>& first_value) {
  const Tensor value = trained_.empty() ? first_value() : find(trained_, name, shape).detach();
  const auto [entry, is_new] = named_.emplace(name, value.to(device_, at::kFloat).requires_grad_());
  invariant(is_new, "parameters have different names");
  names_.push_back(name);
  return entry->second;
}

NamedTensors Parameters::take_gradients() const {
  NamedTensors gradients;
  for (const auto& [name, parameter] : named_) {
    if (parameter.grad().defined()) {
      gradients[name] = std::exchange(parameter.mutable_grad(), {});
    }
  }
  return gradients;
}

NamedTensors Parameters::snapshot() const {
  NamedTensors values;
  for (const auto& [name, parameter] : named_) {
    values[name] = parameter.detach().clone();
  }
  return values;
}

void Parameters::restore(const NamedTensors& values) const {
  for (const auto& [name, parameter] : named_) {
    parameter.detach().copy_(values.at(name));
  }
}

}  // namespace emosweep
