#include "worker/trainer/group.h"

#include <vector>

#include <torch/csrc/distributed/c10d/FileStore.hpp>

#include "worker/trainer/backends/backends.h"

namespace emosweep {

Group::Group(const std::filesystem::path& rendezvous, int rank, int size, at::Device device)
    : rank_(rank), size_(size), device_(device) {
  if (size == 1) {
    return;
  }
  const auto store = c10::make_intrusive<c10d::FileStore>(rendezvous.string(), size);
  const auto connect = device.is_cuda() ? connect_nccl : connect_gloo;
  all_reduce_ = [backend = connect(store, rank, size)](const at::Tensor& tensor) {
    std::vector tensors{tensor};
    backend->allreduce(tensors)->wait();
  };
}

void Group::sum(const at::Tensor& tensor) const {
  if (all_reduce_) {
    all_reduce_(tensor);
  }
}

}  // namespace emosweep
