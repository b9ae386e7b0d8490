#include "worker/trainer/learner.h"

#include <algorithm>
#include <cmath>

#include "common/base/random.h"
#include "worker/trainer/gradient.h"
#include "worker/trainer/inputs.h"

namespace emosweep {

Learner::Learner(const RankJob& job, const Examples& examples, int labels, const Group& group)
    : examples_(examples),
      group_(group),
      seed_(job.task.seed),
      batch_size_(job.task.settings.integer("batch_size")),
      steps_in_epoch_((std::ssize(examples.for_training()) + batch_size_ - 1) / batch_size_),
      total_steps_(std::max(1L, std::lround(job.task.settings.real("epochs") * steps_in_epoch_))),
      model_(make_model(job, examples, labels, group.device())),
      optimizer_(*model_, job.task.settings, total_steps_) {
  if (group.device().is_cuda() && !StockOps::are_on()) {
    replayer_ = std::make_unique<Replayer>(model_->parameters(), graph_recorder());
  }
}

std::vector<Selection> Learner::batches(int epoch) const {
  auto drawn = draw_batches(examples_.for_training(), batch_size_,
                            derive_seed(derive_seed(seed_, "order"), epoch));
  if (epoch == epochs()) {
    drawn.resize(total_steps_ - (epoch - 1) * steps_in_epoch_);
  }
  return drawn;
}

Tensor Learner::step(const Selection& batch, const std::function<void()>& on_run) {
  const std::uint64_t step_seed = derive_seed(derive_seed(seed_, "dropout"), steps_++);
  const auto [loss, gradients] =
      batch_gradient(*model_, examples_, batch, step_seed, group_, replayer_.get(), on_run);
  optimizer_.step(gradients);
  return loss;
}

LearnerState Learner::state() const {
  return {steps_, model_->parameters().named(), optimizer_.state()};
}

void Learner::restore(const LearnerState& state) {
  steps_ = state.steps;
  model_->parameters().restore(state.weights);
  optimizer_.restore(state.optimizer, state.steps);
}

}  // namespace emosweep
