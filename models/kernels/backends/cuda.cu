#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAStream.h>

#include "models/kernels/launch.h"

namespace emosweep::kernels {
namespace {

constexpr int warp_size = 32;
constexpr int warps_per_block = 4;

// Every call waits for the warp first, since a lane may still be reading what the call overwrites.
struct WarpLanes {
  static constexpr bool is_lanes = true;

  __device__ void each(int count, const auto& body) const {
    __syncwarp();
    for (int i = threadIdx.x; i < count; i += warp_size) {
      body(i);
    }
    __syncwarp();
  }

  __device__ float sum(int count, const auto& term) const {
    float total = 0;
    each(count, [&](int i) { total += term(i); });
    for (int distance = warp_size / 2; distance > 0; distance /= 2) {
      total += __shfl_xor_sync(~0U, total, distance);
    }
    return total;
  }

  __device__ void once(const auto& body) const {
    each(1, [&](int) { body(); });
  }
};

template <typename K>
__global__ void run_rows(std::int64_t rows, K kernel) {
  const std::int64_t row = static_cast<std::int64_t>(blockIdx.x) * warps_per_block + threadIdx.y;
  if (row < rows) {
    kernel(row, WarpLanes{});
  }
}

template <typename K>
void launch(std::int64_t rows, const K& kernel) {
  const dim3 block(warp_size, warps_per_block);
  const dim3 grid((rows + warps_per_block - 1) / warps_per_block);
  run_rows<<<grid, block, 0, c10::cuda::getCurrentCUDAStream()>>>(rows, kernel);
  C10_CUDA_KERNEL_LAUNCH_CHECK();
}

}  // namespace

void launch_on_gpu(std::int64_t rows, const Kernel& kernel) {
  if (rows > 0) {
    std::visit([&](const auto& held) { launch(rows, held); }, kernel);
  }
}

}  // namespace emosweep::kernels
