#include <cstdlib>

#include <ATen/Context.h>
#include <ATen/cuda/CUDAGraph.h>
#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAFunctions.h>
#include <c10/cuda/CUDAGuard.h>

#define USE_C10D_NCCL
#include <torch/csrc/distributed/c10d/ProcessGroupNCCL.hpp>

#include "common/base/network.h"
#include "worker/trainer/backends/backends.h"
#include "worker/trainer/backends/cards.h"
#include "worker/trainer/backends/graphs.h"

namespace emosweep {

std::vector<Card> list_cards() {
  std::vector<Card> cards;
  for (int card = 0; card < c10::cuda::device_count(); ++card) {
    cudaDeviceProp properties{};
    C10_CUDA_CHECK(cudaGetDeviceProperties(&properties, card));
    cards.push_back(
        {properties.major, static_cast<int>(properties.totalGlobalMem >> 20U), properties.name});
  }
  return cards;
}

std::map<std::string, std::string> gpu_libraries() {
  return {{"cuda", fmt::format("{}.{}", CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10)},
          {"nccl", fmt::format("{}.{}.{}", NCCL_MAJOR, NCCL_MINOR, NCCL_PATCH)}};
}

void use_gpu(int card) {
  at::globalContext().setAllowTF32CuBLAS(
      false);  // Some containers turn it on, and fp32 is not TF32.
  c10::cuda::set_device(card);
}

void open_gpu(int card) {
  int mode = cudaComputeModeDefault;
  C10_CUDA_CHECK(cudaDeviceGetAttribute(&mode, cudaDevAttrComputeMode, card));
  if (mode == cudaComputeModeDefault) {
    use_gpu(card);
    C10_CUDA_CHECK(cudaFree(nullptr));
  }
}

Recorder graph_recorder() {
  return [pool = at::cuda::graph_pool_handle(),
          stream = c10::cuda::getStreamFromPool()](const Work& work) -> Work {
    const auto graph = std::make_shared<at::cuda::CUDAGraph>();
    c10::cuda::device_synchronize();
    const c10::cuda::CUDAStreamGuard guard(stream);
    work();  // Libraries set themselves up at their first use on a stream, which no graph can hold.
    stream.synchronize();
    c10::cuda::CUDACachingAllocator::emptyCache();
    // The strictest mode would forbid NCCL's watchdog thread to look at its events meanwhile.
    graph->capture_begin(pool, cudaStreamCaptureModeThreadLocal);
    work();
    graph->capture_end();
    return [graph] { graph->replay(); };
  };
}

c10::intrusive_ptr<c10d::Backend> connect_nccl(const c10::intrusive_ptr<c10d::Store>& store,
                                               const RankJob& job) {
  setenv("NCCL_SOCKET_IFNAME", ("=" + interface_of(job.address)).c_str(), /*replace=*/1);
  if (job.meeting) {
    // Otherwise the loss of another machine aborts this process, as if the fault were its own.
    setenv("TORCH_NCCL_BLOCKING_WAIT", "1", /*replace=*/1);
  }
  return c10::make_intrusive<c10d::ProcessGroupNCCL>(store, job.rank, job.ranks);
}

}  // namespace emosweep
