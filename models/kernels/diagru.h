#pragma once

#include <cstdint>

#include "models/kernels/lanes.h"

// What lies between the matrix products of one DiaGRU time step. A cell reads one or two earlier
// states, its sources. Each source has a reset gate; the update gate sees them all.
//
// Rows are in time order, and a kernel's row 0 is the step's first. A step has one row for each
// dialogue, so no two of its rows have a source in common.

namespace emosweep::kernels {

inline constexpr int max_sources = 2;

struct Source {
  int row;  // Negative if there is none.
  float decay;
};

struct DiaGruStep {
  int width;
  int sources;
  bool carries;  // Whether the update gate keeps source 0 when shut, or else zero.
  std::int64_t rows;
  std::int64_t first;
  const Source* links;  // [rows, sources]
  float* past;          // [sources, rows, width]: the decayed states
  float* gates;         // [rows, 2 + sources, width]: update, candidate, resets
  float* states;        // [rows, width]

  static constexpr int update = 0;
  static constexpr int candidate = 1;
  static constexpr int reset = 2;

  EMOSWEEP_KERNEL std::int64_t gate(std::int64_t row, int which) const {
    return ((first + row) * (2 + sources) + which) * width;
  }
  EMOSWEEP_KERNEL float* past_of(std::int64_t row, int source) const {
    return past + (source * rows + first + row) * width;
  }
  EMOSWEEP_KERNEL Source link(std::int64_t row, int source) const {
    return links[(first + row) * sources + source];
  }
};

struct RecallStates : DiaGruStep {
  EMOSWEEP_KERNEL void operator()(std::int64_t row, Lanes auto lanes) const {
    for (int source = 0; source < sources; ++source) {
      const Source from = link(row, source);
      float* to = past_of(row, source);
      if (from.row < 0) {
        lanes.each(width, [=](int i) { to[i] = 0; });
      } else {
        const float* state = states + static_cast<std::int64_t>(from.row) * width;
        lanes.each(width, [=](int i) { to[i] = from.decay * state[i]; });
      }
    }
  }
};

struct OpenGates : DiaGruStep {
  const float* from_input;  // Shaped as `gates`.
  const float* from_past;   // [sources, count, 2, width]: reset, update
  std::int64_t count;
  float* kept;  // [rows, sources, width]: what the reset gates let through

  EMOSWEEP_KERNEL void operator()(std::int64_t row, Lanes auto lanes) const {
    float* z = gates + gate(row, update);
    const float* z_so_far = from_input + gate(row, update);
    for (int source = 0; source < sources; ++source) {
      const float* x = from_input + gate(row, reset + source);
      const float* to_reset = from_past + (source * count + row) * 2 * width;
      const float* to_update = to_reset + width;
      const float* h = past_of(row, source);
      float* r = gates + gate(row, reset + source);
      float* through = kept + ((first + row) * sources + source) * width;
      lanes.each(width, [=](int i) {
        r[i] = sigmoid(x[i] + to_reset[i]);
        through[i] = r[i] * h[i];
        z[i] = z_so_far[i] + to_update[i];
      });
      z_so_far = z;
    }
    lanes.each(width, [=](int i) { z[i] = sigmoid(z[i]); });
  }
};

struct UpdateStates : DiaGruStep {
  const float* from_input;
  const float* from_kept;  // [count, width]

  EMOSWEEP_KERNEL void operator()(std::int64_t row, Lanes auto lanes) const {
    const float* x = from_input + gate(row, candidate);
    const float* proposal = from_kept + row * width;
    const float* z = gates + gate(row, update);
    const float* own = past_of(row, 0);
    const float carry = carries ? 1 : 0;
    float* c = gates + gate(row, candidate);
    float* h = states + (first + row) * width;
    lanes.each(width, [=](int i) {
      c[i] = hyperbolic_tangent(x[i] + proposal[i]);
      h[i] = (1 - z[i]) * carry * own[i] + z[i] * c[i];
    });
  }
};

struct DiaGruBackwardStep : DiaGruStep {
  float* d_states;  // Complete for this step's rows, since later steps have run.
  float* d_gates;   // Before the sigmoid or tanh.
};

struct UpdateStatesBackward : DiaGruBackwardStep {
  EMOSWEEP_KERNEL void operator()(std::int64_t row, Lanes auto lanes) const {
    const float* d_h = d_states + (first + row) * width;
    const float* z = gates + gate(row, update);
    const float* c = gates + gate(row, candidate);
    const float* own = past_of(row, 0);
    const float carry = carries ? 1 : 0;
    float* d_z = d_gates + gate(row, update);
    float* d_c = d_gates + gate(row, candidate);
    lanes.each(width, [=](int i) {
      d_z[i] = d_h[i] * (c[i] - carry * own[i]) * z[i] * (1 - z[i]);
      d_c[i] = d_h[i] * z[i] * (1 - c[i] * c[i]);
    });
  }
};

struct OpenGatesBackward : DiaGruBackwardStep {
  const float* d_kept;  // [count, sources, width]
  float* d_from_past;   // [sources, rows, 2, width]

  EMOSWEEP_KERNEL void operator()(std::int64_t row, Lanes auto lanes) const {
    const float* d_z = d_gates + gate(row, update);
    for (int source = 0; source < sources; ++source) {
      const float* d_through = d_kept + (row * sources + source) * width;
      const float* r = gates + gate(row, reset + source);
      const float* h = past_of(row, source);
      float* d_r = d_gates + gate(row, reset + source);
      float* to_reset = d_from_past + (source * rows + first + row) * 2 * width;
      float* to_update = to_reset + width;
      lanes.each(width, [=](int i) {
        d_r[i] = d_through[i] * h[i] * r[i] * (1 - r[i]);
        to_reset[i] = d_r[i];
        to_update[i] = d_z[i];
      });
    }
  }
};

struct RecallStatesBackward : DiaGruBackwardStep {
  const float* d_kept;
  const float* d_past;  // [sources, count, width]: the part that came through the gates
  std::int64_t count;

  EMOSWEEP_KERNEL void operator()(std::int64_t row, Lanes auto lanes) const {
    const float* d_h = d_states + (first + row) * width;
    const float* z = gates + gate(row, update);
    for (int source = 0; source < sources; ++source) {
      const Source from = link(row, source);
      if (from.row < 0) {
        continue;
      }
      const float* d_gated = d_past + (source * count + row) * width;
      const float* d_through = d_kept + (row * sources + source) * width;
      const float* r = gates + gate(row, reset + source);
      const float carry = carries && source == 0 ? 1 : 0;
      float* to = d_states + static_cast<std::int64_t>(from.row) * width;
      lanes.each(width, [=](int i) {
        to[i] += from.decay * (d_gated[i] + d_through[i] * r[i] + carry * d_h[i] * (1 - z[i]));
      });
    }
  }
};

}  // namespace emosweep::kernels
