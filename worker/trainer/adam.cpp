#include "worker/trainer/adam.h"

#include <cmath>
#include <utility>
#include <vector>

namespace emosweep {
namespace {

// What one call of a fused kernel updates.
struct Family {
  std::vector<Tensor> weights;
  std::vector<Tensor> gradients;
  std::vector<Tensor> means;
  std::vector<Tensor> squares;
  std::vector<Tensor> updates;
};

}  // namespace

Adam::Adam(const Model& model, const Settings& settings, std::int64_t total_steps)
    : recipe_(model.recipe()), max_norm_(settings.real("grad_clip")), total_steps_(total_steps) {
  if (recipe_ == Recipe::fine_tuning) {
    warmup_steps_ = std::ceil(settings.real("warmup") * total_steps);
  }
  for (const auto& [name, parameter] : model.parameters().named()) {
    // As is usual in fine-tuning, biases and LayerNorm's weights do not decay.
    const bool decays = recipe_ == Recipe::from_scratch || parameter.dim() > 1;
    states_[name] = {parameter.detach(), settings.real(model.rate_setting(name)),
                     decays ? settings.real("weight_decay") : 0};
  }
}

void Adam::step(const NamedTensors& gradients) {
  std::map<std::pair<double, double>, Family> families;
  for (const auto& [name, gradient] : gradients) {
    State& state = states_.at(name);
    if (!state.updates.defined()) {
      state.mean = at::zeros_like(state.weight);
      state.square = at::zeros_like(state.weight);
      state.updates = state.weight.new_zeros({});
    }
    Family& family = families[{state.rate * share_of_rate(), state.decay}];
    family.weights.push_back(state.weight);
    family.gradients.push_back(gradient.contiguous());
    family.means.push_back(state.mean);
    family.squares.push_back(state.square);
    family.updates.push_back(state.updates);
  }
  const std::optional<Tensor> divisor = excess(gradients);
  const auto fused = [&](const auto&... arguments) {
    recipe_ == Recipe::fine_tuning ? at::_fused_adamw_(arguments...)
                                   : at::_fused_adam_(arguments...);
  };
  for (const auto& [rate_and_decay, family] : families) {
    at::_foreach_add_(family.updates, 1);
    fused(family.weights, family.gradients, family.means, family.squares, at::TensorList(),
          family.updates, rate_and_decay.first, /*beta1=*/0.9, /*beta2=*/0.999,
          rate_and_decay.second, /*eps=*/1e-8, /*amsgrad=*/false, /*maximize=*/false, divisor);
  }
  ++steps_taken_;
}

NamedTensors Adam::state() const {
  NamedTensors tensors;
  for (const auto& [name, state] : states_) {
    if (state.updates.defined()) {
      tensors.insert({{name + "/mean", state.mean},
                      {name + "/square", state.square},
                      {name + "/updates", state.updates}});
    }
  }
  return tensors;
}

void Adam::restore(const NamedTensors& state, std::int64_t steps_taken) {
  steps_taken_ = steps_taken;
  for (auto& [name, own] : states_) {
    const auto copy = [&](const char* part) {
      return state.at(name + part).to(own.weight.options(), /*non_blocking=*/false, /*copy=*/true);
    };
    if (state.contains(name + "/updates")) {
      own.mean = copy("/mean");
      own.square = copy("/square");
      own.updates = copy("/updates");
    }
  }
}

// Neither the first step nor the last is at rate 0, which would waste it.
double Adam::share_of_rate() const {
  if (recipe_ == Recipe::from_scratch) {
    return 1;
  }
  if (steps_taken_ < warmup_steps_) {
    return (steps_taken_ + 1.0) / warmup_steps_;
  }
  return static_cast<double>(total_steps_ - steps_taken_) / (total_steps_ - warmup_steps_);
}

std::optional<Tensor> Adam::excess(const NamedTensors& gradients) const {
  if (max_norm_ == 0) {
    return std::nullopt;
  }
  // Row by row, since on a CPU a whole tensor's norm takes one thread and loses digits.
  std::vector<Tensor> norms;
  for (const auto& entry : gradients) {
    norms.push_back(at::linalg_vector_norm(entry.second, 2, -1).reshape(-1));
  }
  const Tensor norm = at::cat(norms).square().sum().sqrt();
  return ((norm + 1e-6) / max_norm_).clamp_min_(1);
}

}  // namespace emosweep
