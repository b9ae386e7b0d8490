#include "worker/trainer/gradient.h"

#include <functional>
#include <utility>
#include <vector>

#include "worker/trainer/batching.h"

namespace emosweep {
namespace {

// Sums the tensors over the ranks in buckets of a few megabytes, whose contents and order do not
// depend on the rank. Each tensor becomes a view of its bucket.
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

// Gives zeros to the parameters that only other ranks have used, so that all ranks sum the same.
void agree_on_use(const NamedTensors& parameters, NamedTensors& gradients, const Group& group) {
  std::vector<int> is_used;
  for (const auto& entry : parameters) {
    is_used.push_back(gradients.contains(entry.first) ? 1 : 0);
  }
  const Tensor users = index_tensor(is_used, group.device());
  group.sum(users);
  const Tensor counts = users.cpu();
  for (const int* count = counts.const_data_ptr<int>(); const auto& [name, weight] : parameters) {
    if (*count++ > 0 && !gradients.contains(name)) {
      gradients[name] = at::zeros_like(weight);
    }
  }
}

}  // namespace

BatchGradient batch_gradient(const Model& model, const Examples& examples, const Selection& batch,
                             std::uint64_t step_seed, const Group& group,
                             const std::function<void()>& on_run) {
  BatchGradient result{.loss = at::zeros({}, group.device())};
  const Selection share = shard(batch, group.rank(), group.size());
  for (const Share run :
       cut_into_runs(share, examples.training_budget(share), std::mem_fn(&Example::cost))) {
    const Tensor loss = model.training_loss(examples.batch(run), step_seed);
    (loss / count_labelled(batch)).backward();
    result.loss.add_(loss.detach());
    on_run();
  }
  for (const auto& [name, parameter] : model.parameters().named()) {
    if (parameter.grad().defined()) {
      result.gradients[name] = std::exchange(parameter.mutable_grad(), {});
    }
  }

  if (group.size() > 1) {
    agree_on_use(model.parameters().named(), result.gradients, group);
    std::vector summed{&result.loss};
    for (auto& entry : result.gradients) {
      summed.push_back(&entry.second);
    }
    sum_in_buckets(summed, group);
  }
  return result;
}

}  // namespace emosweep
