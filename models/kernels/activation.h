#pragma once

#include <cstdint>
#include <numbers>

#include "models/kernels/dropout.h"
#include "models/kernels/lanes.h"

// What lies between the two products of a feed-forward layer: its activation, then dropout.

namespace emosweep::kernels {

enum class Activation { relu, gelu };

struct ActivationProblem : Elementwise {
  Activation kind;
  Mask mask;
  int width;
  const float* input;
  Operand output;

  // The standard normal density and distribution function.
  EMOSWEEP_KERNEL static float density(float x) {
    return std::numbers::inv_sqrtpi_v<float> / std::numbers::sqrt2_v<float> * expf(-x * x / 2);
  }
  // Within 1e-7, by Abramowitz and Stegun's 26.2.17. C libraries have no vector form of erf.
  EMOSWEEP_KERNEL static float below(float x) {
    const float t = 1 / (1 + 0.2316419F * fabsf(x));
    const float series =
        0.319381530F +
        t * (-0.356563782F + t * (1.781477937F + t * (-1.821255978F + t * 1.330274429F)));
    const float tail = density(x) * t * series;
    return x < 0 ? tail : 1 - tail;
  }

  // Writes `value(i)` after dropout.
  EMOSWEEP_KERNEL void write(std::int64_t row, Lanes auto lanes, const auto& value) const {
    const RowMask keep = mask.of(row);
    if (mask.rate > 0) {
      output.fill(lanes, row * width, width, [=](int i) { return value(i) * keep(i); });
    } else {
      output.fill(lanes, row * width, width, value);
    }
  }
};

struct Activate : ActivationProblem {
  EMOSWEEP_KERNEL void operator()(std::int64_t row, Lanes auto lanes) const {
    const float* x = input + row * width;
    if (kind == Activation::relu) {
      write(row, lanes, [=](int i) { return x[i] < 0 ? 0 : x[i]; });
    } else {
      write(row, lanes, [=](int i) { return x[i] * below(x[i]); });
    }
  }
};

// Its `output` is the gradient of `input`.
struct ActivateBackward : ActivationProblem {
  const float* d_activated;

  EMOSWEEP_KERNEL void operator()(std::int64_t row, Lanes auto lanes) const {
    const float* x = input + row * width;
    const float* d_y = d_activated + row * width;
    if (kind == Activation::relu) {
      write(row, lanes, [=](int i) { return d_y[i] * (x[i] > 0 ? 1.0F : 0.0F); });
    } else {
      write(row, lanes, [=](int i) { return d_y[i] * (below(x[i]) + x[i] * density(x[i])); });
    }
  }
};

}  // namespace emosweep::kernels
