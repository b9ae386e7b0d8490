#include <functional>

#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAStream.h>

#include "models/kernels/launch.h"

namespace emosweep::kernels {
namespace {

constexpr int warp_size = 32;
constexpr int block_size = 256;

// For `dots` and `blend`, a warp works on several vectors at once, with a team of lanes on each.
constexpr int team_size = 8;
constexpr int teams = warp_size / team_size;

// The part of a vector that a lane reads with one instruction.
template <int size>
struct alignas(size * sizeof(float)) Piece {
  __device__ static Piece at(const float* first) { return *reinterpret_cast<const Piece*>(first); }

  float values[size];
};

// Joins the values of those lanes whose numbers differ only in the bits from `low` up to `high`.
__device__ float across(int low, int high, float value, const auto& join) {
  for (int distance = high / 2; distance >= low; distance /= 2) {
    value = join(value, __shfl_xor_sync(~0U, value, distance));
  }
  return value;
}

template <int size>
__device__ void dots_in_pieces(int count, int width, const auto& left, const auto& right,
                               float* out) {
  const int seat = threadIdx.x % team_size;
  for (int first = 0; first < count; first += teams) {
    const int j = min(first + static_cast<int>(threadIdx.x) / team_size, count - 1);
    const float* a = left(j);
    const float* b = right(j);
    float dot = 0;
    for (int i = seat * size; i < width; i += team_size * size) {
      const auto of_a = Piece<size>::at(a + i);
      const auto of_b = Piece<size>::at(b + i);
      for (int k = 0; k < size; ++k) {
        dot += of_a.values[k] * of_b.values[k];
      }
    }
    dot = across(1, team_size, dot, std::plus());
    if (seat == 0) {
      out[j] = dot;
    }
  }
}

template <int size>
__device__ void blend_in_pieces(int count, int width, const auto& weight, const auto& vector,
                                auto* out) {
  const int team = threadIdx.x / team_size;
  for (int first = 0; first < width; first += team_size * size) {
    const int i = min(first + static_cast<int>(threadIdx.x) % team_size * size, width - size);
    Piece<size> total{};
    for (int j = team; j < count; j += teams) {
      const float share = weight(j);
      const auto piece = Piece<size>::at(vector(j) + i);
      for (int k = 0; k < size; ++k) {
        total.values[k] += share * piece.values[k];
      }
    }
    for (int k = 0; k < size; ++k) {
      const float sum = across(team_size, warp_size, total.values[k], std::plus());
      if (team == k) {
        out[i + k] = sum;
      }
    }
  }
}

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
    return reduce(count, term, 0, std::plus());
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
    __syncwarp();
    width % 4 == 0 ? dots_in_pieces<4>(count, width, left, right, out)
                   : dots_in_pieces<1>(count, width, left, right, out);
    __syncwarp();
  }

  __device__ void blend(int count, int width, const auto& weight, const auto& vector,
                        auto* out) const {
    __syncwarp();
    width % 4 == 0 ? blend_in_pieces<4>(count, width, weight, vector, out)
                   : blend_in_pieces<1>(count, width, weight, vector, out);
    __syncwarp();
  }

 private:
  __device__ float reduce(int count, const auto& term, float result, const auto& join) const {
    each(count, [&](int i) { result = join(result, term(i)); });
    return across(1, warp_size, result, join);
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
