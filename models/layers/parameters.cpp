#include "models/layers/parameters.h"

#include <ATen/Parallel.h>

#include "common/base/error.h"
#include "common/base/random.h"

namespace emosweep {

Tensor Parameters::uniform(const std::string& name, at::IntArrayRef shape, double bound) {
  const std::uint64_t seed = derive_seed(seed_, name);
  const Tensor value = at::empty(shape);
  float* elements = floats(value);
  at::parallel_for(0, value.numel(), 1 << 16, [&](std::int64_t begin, std::int64_t end) {
    for (std::int64_t i = begin; i < end; ++i) {
      elements[i] = bound * (2 * to_unit_interval(derive_seed(seed, i)) - 1);
    }
  });
  return add(name, value);
}

Tensor Parameters::constant(const std::string& name, at::IntArrayRef shape, double value) {
  return add(name, at::full(shape, value, at::kFloat));
}

Tensor Parameters::add(const std::string& name, const Tensor& value) {
  const auto [entry, is_new] = named_.emplace(name, value.to(device_).requires_grad_());
  invariant(is_new, "parameters have different names");
  return entry->second;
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
