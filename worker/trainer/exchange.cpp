#include "worker/trainer/exchange.h"

#include <algorithm>
#include <functional>
#include <memory>
#include <ranges>
#include <set>
#include <utility>
#include <vector>

#include <torch/csrc/autograd/function.h>

#include "worker/trainer/batching.h"

namespace emosweep {
namespace {

using torch::autograd::Node;

std::set<const Node*> nodes_behind(const Tensor& loss) {
  std::set<const Node*> found;
  std::vector<const Node*> waiting{loss.defined() ? loss.grad_fn().get() : nullptr};
  while (!waiting.empty()) {
    const Node* node = waiting.back();
    waiting.pop_back();
    if (node != nullptr && found.insert(node).second) {
      for (const auto& edge : node->next_edges()) {
        waiting.push_back(edge.function.get());
      }
    }
  }
  return found;
}

struct AfterNode : torch::autograd::FunctionPostHook {
  explicit AfterNode(std::function<void()> call) : action(std::move(call)) {}

  std::vector<Tensor> operator()(const std::vector<Tensor>& outputs,
                                 const std::vector<Tensor>& /*inputs*/) override {
    action();
    return outputs;
  }

  std::function<void()> action;
};

// Gradients are summed in buckets of a few megabytes, whose contents and order do not depend on the
// rank. One that has no gradient for a parameter sends zeros.
class Exchange {
 public:
  Exchange(const Model& model, const Tensor& loss, const Group& group) : group_(group) {
    const std::set<const Node*> nodes = nodes_behind(loss);
    for (const std::string& name : model.parameters().names() | std::views::reverse) {
      const Tensor& weight = model.parameters().named().at(name);
      Node* last = torch::autograd::impl::try_get_grad_accumulator(weight).get();
      entries_.push_back({weight, nodes.contains(last) ? last : nullptr});
    }
    if (model.may_leave_out_parameters()) {
      drop_unused();
    }
    constexpr std::int64_t bucket_elements = 1 << 21;
    buckets_ = cut_into_runs(entries_, bucket_elements,
                             [](const Entry& entry) { return entry.weight.numel(); });
  }

  void run(const Tensor& loss) {
    for (Entry& entry : entries_) {
      if (entry.awaited != nullptr) {
        entry.awaited->add_post_hook(std::make_unique<AfterNode>([this, &entry] {
          entry.awaited = nullptr;
          send_complete_buckets();
        }));
      }
    }
    if (loss.defined()) {
      loss.backward();
    }
    send_complete_buckets();
    invariant(sums_.size() == buckets_.size(), "a backward pass reaches all of its graph");
    for (const auto& wait : sums_) {
      wait();
    }
  }

 private:
  struct Entry {
    Tensor weight;
    Node* awaited;  // Which will complete its gradient. It lives as long as the loss.
  };

  // This waits for a GPU.
  void drop_unused() {
    std::vector<int> is_used;
    is_used.reserve(entries_.size());
    for (const auto& [weight, awaited] : entries_) {
      is_used.push_back(awaited != nullptr || weight.grad().defined() ? 1 : 0);
    }
    const Tensor users = index_tensor(is_used, group_.device());
    group_.sum(users);
    const Tensor counts = users.cpu();
    const int* count = counts.const_data_ptr<int>();
    for (const Entry& entry : std::exchange(entries_, {})) {
      if (*count++ > 0) {
        entries_.push_back(entry);
      }
    }
  }

  void send_complete_buckets() {
    while (sums_.size() < buckets_.size() &&
           std::ranges::none_of(buckets_[sums_.size()], &Entry::awaited)) {
      send(buckets_[sums_.size()]);
    }
  }

  // Each gradient becomes a view of the bucket.
  void send(std::span<const Entry> entries) {
    std::vector<Tensor> parts;
    for (const auto& [weight, awaited] : entries) {
      parts.push_back((weight.grad().defined() ? weight.grad() : at::zeros_like(weight)).flatten());
    }
    const Tensor bucket = parts.size() == 1 ? parts.front() : at::cat(parts);
    for (std::int64_t offset = 0; const auto& [weight, awaited] : entries) {
      weight.mutable_grad() = bucket.narrow(0, offset, weight.numel()).view(weight.sizes());
      offset += weight.numel();
    }
    sums_.push_back(group_.start_sum(bucket));
  }

  const Group& group_;
  std::vector<Entry> entries_;
  std::vector<std::span<const Entry>> buckets_;
  std::vector<std::function<void()>> sums_;
};

}  // namespace

NamedTensors finish_backward(const Model& model, const Tensor& last_loss, const Group& group) {
  if (group.size() > 1) {
    Exchange(model, last_loss, group).run(last_loss);
  } else if (last_loss.defined()) {
    last_loss.backward();
  }
  return model.parameters().take_gradients();
}

}  // namespace emosweep
