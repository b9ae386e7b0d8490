#pragma once

#include <cmath>
#include <concepts>

// A kernel is a struct of pointers and sizes with `operator()(row, Lanes auto lanes)`. Its
// arithmetic is written once: rows run in parallel and in any order, and the lanes that share a row
// are the vector lanes of a CPU core or the threads of a CUDA warp.
//
//   lanes.each(n, f)   calls f(i) for every i below n. The calls must be independent.
//   lanes.sum(n, f)    the sum of f(i).
//   lanes.once(f)      calls f() on one lane.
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
concept Lanes = std::semiregular<T> && T::is_lanes;

EMOSWEEP_KERNEL inline float sigmoid(float x) {
  return 1 / (1 + expf(-x));
}

// Through the exponential, which every C library has in a vector form.
EMOSWEEP_KERNEL inline float hyperbolic_tangent(float x) {
  return 2 * sigmoid(2 * x) - 1;
}

}  // namespace emosweep::kernels
