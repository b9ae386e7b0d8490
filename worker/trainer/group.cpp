#include "worker/trainer/group.h"

#include <vector>

#include "worker/trainer/backends/backends.h"
#include "worker/trainer/rendezvous.h"

namespace emosweep {
namespace {

auto over_the_link(const auto& work) {
  try {
    return work();
  } catch (const c10::OutOfMemoryError&) {
    throw;
  } catch (const std::exception& error) {
    const std::string_view text = error.what();
    throw LinkBroken("its ranks lost each other: {:.300}", text.substr(0, text.find('\n')));
  }
}

}  // namespace

Group::Group(const RankJob& job, at::Device device)
    : rank_(job.rank), size_(job.ranks), device_(device) {
  if (size_ == 1) {
    return;
  }
  const auto connect = device.is_cuda() ? connect_nccl : connect_gloo;
  const auto backend = over_the_link([&] { return connect(open_rendezvous(job), job); });
  start_all_reduce_ = [backend](const at::Tensor& tensor) {
    std::vector tensors{tensor};
    const auto work = over_the_link([&] { return backend->allreduce(tensors); });
    return [work] { over_the_link([&] { work->wait(); }); };
  };
}

void Group::sum(const at::Tensor& tensor) const {
  start_sum(tensor)();
}

std::function<void()> Group::start_sum(const at::Tensor& tensor) const {
  return start_all_reduce_ ? start_all_reduce_(tensor) : [] {};
}

int Group::highest(int own) const {
  if (size_ == 1) {
    return own;
  }
  const at::Tensor all = at::zeros({size_}, at::TensorOptions(device_).dtype(at::kInt));
  all[rank_] = own;
  sum(all);
  return all.max().item<int>();
}

}  // namespace emosweep
