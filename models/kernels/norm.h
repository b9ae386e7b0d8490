#pragma once

#include <cstdint>

#include "models/kernels/dropout.h"
#include "models/kernels/lanes.h"

// How each half of a Transformer layer ends: LayerNorm(dropout(branch) + residual).

namespace emosweep::kernels {

struct NormProblem {
  Mask mask;
  int width;
  const float* weight;
  float* standard;  // [rows, width]: the sum, at mean 0 and variance 1
  float* scales;    // [rows]: 1 over the sum's standard deviation
};

// `standard` holds the branch on entry.
struct AddAndNormalise : NormProblem {
  const float* residual;
  const float* bias;
  float epsilon;
  float* output;

  EMOSWEEP_KERNEL void operator()(std::int64_t row, Lanes auto lanes) const {
    const RowMask keep = mask.of(row);
    const float* skipped = residual + row * width;
    float* x = standard + row * width;
    float* y = output + row * width;
    if (mask.rate > 0) {
      lanes.each(width, [=](int i) { x[i] *= keep(i); });
    }
    lanes.each(width, [=](int i) { x[i] += skipped[i]; });
    const float mean = lanes.sum(width, [=](int i) { return x[i]; }) / width;
    const float squares = lanes.sum(width, [=](int i) { return (x[i] - mean) * (x[i] - mean); });
    const float scale = 1 / sqrtf(squares / width + epsilon);
    lanes.once([&] { scales[row] = scale; });
    lanes.each(width, [&](int i) {
      x[i] = (x[i] - mean) * scale;
      y[i] = x[i] * weight[i] + bias[i];
    });
  }
};

// Leaves each row's part of the weight's gradient in `standard`.
struct AddAndNormaliseBackward : NormProblem {
  const float* d_output;
  float* d_residual;
  Operand d_branch;

  EMOSWEEP_KERNEL void operator()(std::int64_t row, Lanes auto lanes) const {
    const RowMask keep = mask.of(row);
    const float scale = scales[row];
    const float* d_y = d_output + row * width;
    float* x = standard + row * width;
    float* d_sum = d_residual + row * width;
    const float mean = lanes.sum(width, [&](int i) { return d_y[i] * weight[i]; }) / width;
    const float slope = lanes.sum(width, [&](int i) { return d_y[i] * weight[i] * x[i]; }) / width;
    lanes.each(width, [&](int i) {
      d_sum[i] = scale * (d_y[i] * weight[i] - mean - x[i] * slope);
      x[i] *= d_y[i];
    });
    d_branch.fill(lanes, row * width, width, [=](int i) { return d_sum[i] * keep(i); });
  }
};

}  // namespace emosweep::kernels
