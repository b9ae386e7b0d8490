#pragma once

#include <map>
#include <string>
#include <vector>

#include "common/job/settings.h"
#include "models/layers/model.h"

namespace emosweep {

// Adam with plain L2 and a constant rate, in libtorch's fused kernel. It reads `weight_decay`,
// `grad_clip` and the rates that the model names.
class Adam {
 public:
  Adam(const Model& model, const Settings& settings);

  // Updates the model's weights. There is a gradient for each, which clipping may change.
  void step(const NamedTensors& gradients);

 private:
  // The parameters that have one learning rate.
  struct Family {
    double rate = 0;
    std::vector<std::string> names;
    std::vector<Tensor> weights;
    std::vector<Tensor> means;
    std::vector<Tensor> squares;
  };

  void clip(const NamedTensors& gradients) const;

  double weight_decay_;
  double max_norm_;
  std::map<std::string, Family> families_;
  Tensor steps_;
};

}  // namespace emosweep
