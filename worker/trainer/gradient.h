#pragma once

#include <cstdint>
#include <functional>

#include "models/layers/model.h"
#include "worker/trainer/examples.h"
#include "worker/trainer/group.h"
#include "worker/trainer/replayer.h"

namespace emosweep {

struct BatchGradient {
  Tensor loss;             // Summed over the batch, and left on the device.
  NamedTensors gradients;  // Of the loss per labelled utterance, in the parameters that it uses.
};

// Every rank passes the whole batch, works on its own share in runs that keep to the budget, and
// gets the whole batch's result. The batch has a labelled utterance. A share of one run goes to
// `replayer`, if there is one and the model has a fixed step.
BatchGradient batch_gradient(
    const Model& model, const Examples& examples, const Selection& batch, std::uint64_t step_seed,
    const Group& group, Replayer* replayer = nullptr, const std::function<void()>& on_run = [] {});

}  // namespace emosweep
