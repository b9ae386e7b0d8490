#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "common/job/task.h"
#include "models/layers/model.h"
#include "worker/trainer/adam.h"
#include "worker/trainer/checkpoint.h"
#include "worker/trainer/examples.h"
#include "worker/trainer/group.h"
#include "worker/trainer/replayer.h"

namespace emosweep {

// A job's model and optimizer. All ranks make the same calls, and so keep the same weights.
// `examples` and `group` must outlive it.
class Learner {
 public:
  Learner(const RankJob& job, const Examples& examples, int labels, const Group& group);

  const Model& model() const { return *model_; }

  // If the setting is a fraction, the last of them is cut short.
  int epochs() const { return (total_steps_ + steps_in_epoch_ - 1) / steps_in_epoch_; }

  // The training examples as that epoch takes them.
  std::vector<Selection> batches(int epoch) const;

  // Returns the batch's summed loss, on the device. `on_run` is called after each micro-batch.
  Tensor step(const Selection& batch, const std::function<void()>& on_run = [] {});

  // Its own tensors, not copies.
  LearnerState state() const;
  void restore(const LearnerState& state);

 private:
  const Examples& examples_;
  const Group& group_;
  std::uint64_t seed_;
  std::int64_t batch_size_;
  std::int64_t steps_in_epoch_;
  std::int64_t total_steps_;
  std::unique_ptr<Model> model_;
  Adam optimizer_;
  std::unique_ptr<Replayer> replayer_;  // On a GPU.
  std::int64_t steps_ = 0;
};

}  // namespace emosweep
