#pragma once

#include <map>
#include <optional>
#include <string>

#include "common/job/settings.h"
#include "models/layers/model.h"

namespace emosweep {

// The model's Recipe, in libtorch's fused kernels. It reads `weight_decay`, `grad_clip`, the rates
// that the model names and, for fine-tuning, `warmup`.
class Adam {
 public:
  // `total_steps` is how many it will take, unless training stops early.
  Adam(const Model& model, const Settings& settings, std::int64_t total_steps);

  // Updates the weights that have a gradient, and uses the gradients up. For the other weights it
  // is as if the step had not been.
  void step(const NamedTensors& gradients);

  // Its own tensors, and the way back to them after that many steps.
  NamedTensors state() const;
  void restore(const NamedTensors& state, std::int64_t steps_taken);

 private:
  struct State {
    Tensor weight;
    double rate = 0;
    double decay = 0;
    // Made at its first update:
    Tensor mean;
    Tensor square;
    Tensor updates;
  };

  // Of the full rates, at this step.
  double share_of_rate() const;
  // What clipping divides the gradients by, if it is on.
  std::optional<Tensor> excess(const NamedTensors& gradients) const;

  Recipe recipe_;
  double max_norm_;
  std::int64_t total_steps_;
  std::int64_t warmup_steps_ = 0;
  std::int64_t steps_taken_ = 0;
  std::map<std::string, State> states_;
};

}  // namespace emosweep
