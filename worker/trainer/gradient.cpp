#include "worker/trainer/gradient.h"

#include <utility>
#include <vector>

#include "worker/trainer/batching.h"

namespace emosweep {
namespace {

// Sums the tensors over the ranks in buckets of a few megabytes, whose contents and order depend on
// the model alone. Each tensor becomes a view of its bucket.
void sum_in_buckets(const std::vector<Tensor*>& tensors, const Group& group) {
  constexpr std::int64_t bucket_elements = 1 << 21;
  const auto size_of = [](const Tensor* tensor) { return tensor->numel(); };
  for (const auto run : cut_into_runs(tensors, bucket_elements, size_of)) {
    std::vector<Tensor> parts;
    parts.reserve(run.size());
    for (const Tensor* tensor : run) {
      parts.push_back(tensor->reshape(-1));
    }
    const Tensor bucket = at::cat(parts);
    group.sum(bucket);
    std::int64_t offset = 0;
    for (Tensor* tensor : run) {
      *tensor = bucket.narrow(0, offset, tensor->numel()).view(tensor->sizes());
      offset += tensor->numel();
    }
  }
}

}  // namespace

BatchGradient batch_gradient(const Model& model, const Examples& examples, const Selection& batch,
                             std::uint64_t step_seed, const Group& group) {
  BatchGradient result{.loss = at::zeros({}, group.device())};
  const Selection share = shard(batch, group.rank(), group.size());
  if (!share.empty()) {
    const Tensor loss = model.training_loss(examples.batch(share), step_seed);
    (loss / count_labelled(batch)).backward();
    result.loss = loss.detach();
  }

  std::vector<Tensor*> summed;
  for (const auto& [name, parameter] : model.parameters().named()) {
    Tensor& gradient = result.gradients[name] = std::exchange(parameter.mutable_grad(), {});
    if (!gradient.defined()) {
      gradient = at::zeros_like(parameter);
    }
    summed.push_back(&gradient);
  }
  if (group.size() > 1) {
    summed.push_back(&result.loss);
    sum_in_buckets(summed, group);
  }
  return result;
}

}  // namespace emosweep
