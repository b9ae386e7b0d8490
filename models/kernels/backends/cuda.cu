#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAStream.h>

#include "models/kernels/launch.h"

namespace emosweep::kernels {
namespace {

constexpr int warp_size = 32;
constexpr int block_size = 256;

// The threads along a block's x. Every call waits for the warp first, since a lane may still be
// reading what the call overwrites.
struct ThreadLanes {
  using AreLanes = void;

  __device__ void each(int count, const auto& body) const {
    __syncwarp();
    for (int i = threadIdx.x; i < count; i += blockDim.x) {
      body(i);
    }
    __syncwarp();
  }

  __device__ float sum(int count, const auto& term) const {
    return reduce(count, term, 0, [](float a, float b) { return a + b; });
  }

  __device__ float max(int count, const auto& term) const {
    return reduce(count, term, -INFINITY, [](float a, float b) { return fmaxf(a, b); });
  }

  __device__ void once(const auto& body) const {
    each(1, [&](int) { body(); });
  }

  __device__ void prefetch(const float* /*first*/, int /*count*/) const {}

  __device__ void dots(int count, int width, const auto& left, const auto& right,
                       float* out) const {
    for (int j = 0; j < count; ++j) {
      const float* a = left(j);
      const float* b = right(j);
      const float dot = sum(width, [=](int i) { return a[i] * b[i]; });
      once([=] { out[j] = dot; });
    }
  }

  __device__ void blend(int count, int width, const auto& weight, const auto& vector,
                        auto* out) const {
    each(width, [&](int i) {
      float total = 0;
      for (int j = 0; j < count; ++j) {
        total += weight(j) * vector(j)[i];
      }
      out[i] = total;
    });
  }

 private:
  __device__ float reduce(int count, const auto& term, float result, const auto& join) const {
    each(count, [&](int i) { result = join(result, term(i)); });
    for (int distance = warp_size / 2; distance > 0; distance /= 2) {
      result = join(result, __shfl_xor_sync(~0U, result, distance));
    }
    return result;
  }
};

template <typename K>
__global__ void __launch_bounds__(block_size) run_rows(std::int64_t rows, K kernel) {
  const std::int64_t row = static_cast<std::int64_t>(blockIdx.x) * blockDim.y + threadIdx.y;
  if (row < rows) {
    kernel(row, ThreadLanes{});
  }
}

template <typename K>
void launch(std::int64_t rows, const K& kernel) {
  constexpr int lanes = std::derived_from<K, Elementwise> ? block_size : warp_size;
  const dim3 block(lanes, block_size / lanes);
  const dim3 grid((rows + block.y - 1) / block.y);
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
