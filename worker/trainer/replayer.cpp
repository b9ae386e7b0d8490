#include "worker/trainer/replayer.h"

#include <utility>

namespace emosweep {

Replayer::Replayer(const Parameters& parameters, Recorder recorder)
    : parameters_(parameters), recorder_(std::move(recorder)) {}

Tensor Replayer::run(const FixedStep& step, double scale) {
  auto found = recordings_.find(step.shape);
  if (found == recordings_.end()) {
    found = recordings_.emplace(step.shape, record(step)).first;
  } else {
    at::_foreach_copy_(found->second.step.inputs, step.inputs);
  }
  scale_.fill_(scale);
  found->second.replay();
  for (auto gradient = gradients_.begin(); const auto& entry : parameters_.named()) {
    entry.second.mutable_grad() = *gradient++;
  }
  return loss_;
}

Replayer::Recording Replayer::record(const FixedStep& step) {
  if (recordings_.empty()) {
    for (const auto& entry : parameters_.named()) {
      gradients_.push_back(at::empty_like(entry.second));
    }
    scale_ = gradients_.front().new_ones({});
    loss_ = at::empty_like(scale_);
  }
  return {step, recorder_([this, compute = step.loss] {
            const Tensor loss = compute();
            loss.backward(scale_);
            std::vector<Tensor> gradients;
            for (const auto& entry : parameters_.take_gradients()) {
              gradients.push_back(entry.second);
            }
            at::_foreach_copy_(gradients_, gradients);
            loss_.copy_(loss.detach());
          })};
}

}  // namespace emosweep
