#include "worker/trainer/adam.h"

namespace emosweep {

Adam::Adam(const Model& model, const Settings& settings)
    : weight_decay_(settings.real("weight_decay")), max_norm_(settings.real("grad_clip")) {
  for (const auto& [name, parameter] : model.parameters().named()) {
    const std::string setting = model.rate_setting(name);
    Family& family = families_[setting];
    family.rate = settings.real(setting);
    family.names.push_back(name);
    family.weights.push_back(parameter.detach());
    family.means.push_back(at::zeros_like(parameter));
    family.squares.push_back(at::zeros_like(parameter));
  }
  steps_ = families_.begin()->second.means.front().new_zeros({});
}

void Adam::step(const NamedTensors& gradients) {
  if (max_norm_ > 0) {
    clip(gradients);
  }
  steps_.add_(1);
  for (const auto& [setting, family] : families_) {
    std::vector<Tensor> ordered;
    ordered.reserve(family.names.size());
    for (const std::string& name : family.names) {
      ordered.push_back(gradients.at(name).contiguous());
    }
    at::_fused_adam_(family.weights, ordered, family.means, family.squares, {},
                     std::vector(ordered.size(), steps_), family.rate, /*beta1=*/0.9,
                     /*beta2=*/0.999, weight_decay_, /*eps=*/1e-8, /*amsgrad=*/false,
                     /*maximize=*/false);
  }
}

void Adam::clip(const NamedTensors& gradients) const {
  std::vector<Tensor> norms;
  for (const auto& entry : gradients) {
    norms.push_back(entry.second.norm());
  }
  const Tensor factor = (max_norm_ / (at::stack(norms).norm() + 1e-6)).clamp_max_(1);
  for (const auto& entry : gradients) {
    entry.second.mul_(factor);
  }
}

}  // namespace emosweep
