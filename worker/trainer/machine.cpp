#include "worker/trainer/machine.h"

#include <limits>

#include <ATen/Parallel.h>
#include <malloc.h>

#include "worker/trainer/backends/cards.h"

namespace emosweep {

Hardware probe_hardware() {
  const std::vector<int> generations = gpu_generations();
  constexpr int ampere = 8;
  return {.cpu_bf16 = __builtin_cpu_supports("avx512bf16") != 0,
          .gpus = static_cast<int>(generations.size()),
          .gpu_bf16 = !generations.empty() && std::ranges::min(generations) >= ampere};
}

at::Device claim_device(const RankJob& job) {
  // Every step frees and allocates the same large tensors. Left alone, malloc would hand them back
  // to the kernel, and each step would pay for its page faults again.
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, std::numeric_limits<int>::max());
  // L2 drives unused weights down to denormals, which are slow. New threads inherit this.
  at::globalContext().setFlushDenormal(true);
  at::set_num_threads(job.threads);
  if (job.device == Device::cpu) {
    return at::kCPU;
  }
  use_gpu(job.card);
  return {at::kCUDA, static_cast<at::DeviceIndex>(job.card)};
}

}  // namespace emosweep
