#include "worker/trainer/gradient.h"

#include <utility>

#include "worker/trainer/batching.h"
#include "worker/trainer/exchange.h"

namespace emosweep {

BatchGradient batch_gradient(const Model& model, const Examples& examples, const Selection& batch,
                             std::uint64_t step_seed, const Group& group, Replayer* replayer,
                             const std::function<void()>& on_run) {
  const Selection share = shard(batch, group.rank(), group.size());
  const auto runs =
      cut_into_runs(share, examples.training_budget(share), std::mem_fn(&Example::cost));
  const double scale = 1.0 / count_labelled(batch);
  const Tensor total = at::zeros({}, group.device());
  Tensor last;
  for (const Share run : runs) {
    if (last.defined()) {
      std::exchange(last, {}).backward();
    }
    const Batch rows = examples.batch(run);
    const auto step =
        replayer != nullptr && runs.size() == 1 ? model.fixed_step(rows, step_seed) : std::nullopt;
    if (step) {
      total.add_(replayer->run(*step, scale));
    } else {
      const Tensor loss = model.training_loss(rows, step_seed);
      total.add_(loss.detach());
      last = loss * scale;
    }
    on_run();
  }
  BatchGradient result{total, finish_backward(model, last, group)};
  group.sum(total);
  return result;
}

}  // namespace emosweep
