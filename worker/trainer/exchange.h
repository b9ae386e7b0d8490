#pragma once

#include "models/layers/model.h"
#include "worker/trainer/group.h"

namespace emosweep {

// Ends a step: runs the backward pass of this rank's last loss, if that is defined, and sums the
// parameters' gradients over the ranks, each as soon as the pass has left it behind. Takes the
// gradients from the parameters, and returns those that any rank has.
NamedTensors finish_backward(const Model& model, const Tensor& last_loss, const Group& group);

}  // namespace emosweep
