#pragma once

#include <cmath>
#include <concepts>
#include <cstdint>

#include <c10/util/BFloat16.h>

// A kernel is a struct of pointers and sizes with `operator()(row, Lanes auto lanes)`. Its
// arithmetic is written once: rows run in parallel and in any order, and the lanes that share a row
// are the vector lanes of a CPU core or the threads of a CUDA warp.
//
//   lanes.each(n, f)    calls f(i) for every i below n. The calls must be independent.
//   lanes.sum(n, f)     the sum of f(i).
//   lanes.max(n, f)     the highest f(i).
//   lanes.once(f)       calls f() on one lane.
//   lanes.dots(n, width, a, b, out)    out[j] = the dot product of the vectors a(j) and b(j).
//   lanes.blend(n, width, w, v, out)   out = the sum of the vectors v(j) times the numbers w(j).
//   lanes.prefetch(first, n)           a hint that these numbers will soon be read.
//
// Code outside these runs on every lane alike, and so must not write to memory. What one of them
// has written is visible to the next.

#ifdef __CUDACC__
#define EMOSWEEP_KERNEL __device__
#else
#define EMOSWEEP_KERNEL
#endif

namespace emosweep::kernels {

template <typename T>
concept Lanes = std::semiregular<T> && requires { typename T::AreLanes; };

// The base of a kernel that uses only `each`, and in which lane i reads no other lane's results.
// A GPU can give such a row more threads than a warp has.
struct Elementwise {};

// A matrix that a kernel writes for a product to read, in the type that the product wants.
struct Operand {
  void* data = nullptr;
  bool is_bf16 = false;

  // Calls `write` with a pointer, of either type, to the element numbered `first`.
  EMOSWEEP_KERNEL void from(std::int64_t first, const auto& write) const {
    if (is_bf16) {
      write(static_cast<c10::BFloat16*>(data) + first);
    } else {
      write(static_cast<float*>(data) + first);
    }
  }

  EMOSWEEP_KERNEL void fill(Lanes auto lanes, std::int64_t first, int count,
                            const auto& value) const {
    from(first, [&](auto* to) { lanes.each(count, [&](int i) { to[i] = value(i); }); });
  }
};

EMOSWEEP_KERNEL inline float sigmoid(float x) {
  return 1 / (1 + expf(-x));
}

// Through the exponential, which every C library has in a vector form.
EMOSWEEP_KERNEL inline float hyperbolic_tangent(float x) {
  return 2 * sigmoid(2 * x) - 1;
}

}  // namespace emosweep::kernels
