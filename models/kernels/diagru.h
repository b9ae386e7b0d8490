#pragma once

#include <cstdint>

#include "models/kernels/lanes.h"

// What lies between the matrix products of one DiaGRU time step. A cell reads one or two earlier
// states, its sources. Each source has a reset gate; the update gate sees them all.
//
// Rows are in time order, and a kernel's row 0 is the step's first. A step has one row for each
// dialogue, so no two of its rows have a source in common. Only the kernels know where a step's
// rows are and how many, so its products work on matrices of their own, with `room` rows to spare.
// The first step has no sources, and no products.

namespace emosweep::kernels {

struct Source {
  int row;  // Negative if there is none.
  float decay;
};

struct DiaGruStep : Elementwise {
  int width;
  int sources;
  bool carries;  // Whether the update gate keeps source 0 when shut, or else zero.
  int rows;
  int room;
  int time;
  const int* starts;    // Each step's first row, and then the number of rows.
  const int* earlier;   // [rows, sources]: each source's row,
  const float* decays;  // and its decay.
  float* gates;         // [rows, 2 + sources, width]: update, candidate, resets
  float* states;        // [rows, width]

  static constexpr int update = 0;
  static constexpr int candidate = 1;
  static constexpr int reset = 2;

  // A state as a later cell gets it.
  struct Past {
    const float* state;
    float decay;

    EMOSWEEP_KERNEL float operator[](int i) const { return decay * state[i]; }
  };

  EMOSWEEP_KERNEL bool has(int row) const { return row < starts[time + 1] - starts[time]; }
  EMOSWEEP_KERNEL std::int64_t among_all(int row) const { return starts[time] + row; }
  EMOSWEEP_KERNEL std::int64_t gate(int row, int which) const {
    return (among_all(row) * (2 + sources) + which) * width;
  }
  // In matrices of [sources, rows, width] and [sources, room, width].
  EMOSWEEP_KERNEL std::int64_t of_all(int source, int row) const {
    return (std::int64_t{source} * rows + among_all(row)) * width;
  }
  EMOSWEEP_KERNEL std::int64_t of_step(int source, int row) const {
    return (std::int64_t{source} * room + row) * width;
  }

  EMOSWEEP_KERNEL Source link(int row, int source) const {
    const std::int64_t index = among_all(row) * sources + source;
    return {earlier[index], decays[index]};
  }
  // Where there is no source, it is zero times the row's own update gate.
  EMOSWEEP_KERNEL Past past(int row, int source) const {
    const Source from = link(row, source);
    return from.row < 0 ? Past{gates + gate(row, update), 0}
                        : Past{states + std::int64_t{from.row} * width, from.decay};
  }
  EMOSWEEP_KERNEL Past carried(int row) const {
    const Past own = past(row, 0);
    return {own.state, carries ? own.decay : 0};
  }

  // Writes a row for this step's product, and for the one that gives the weights' gradient.
  struct Target {
    Operand matrix;
    std::int64_t first;
  };
  EMOSWEEP_KERNEL void write(Lanes auto lanes, Target step, Target all, const auto& value) const {
    if (time > 0) {
      step.matrix.fill(lanes, step.first, width, value);
    }
    all.matrix.fill(lanes, all.first, width, value);
  }
};

struct RecallStates : DiaGruStep {
  Operand step_past;  // [sources, room, width]
  Operand all_past;   // [sources, rows, width]

  EMOSWEEP_KERNEL void operator()(int row, Lanes auto lanes) const {
    for (int source = 0; has(row) && source < sources; ++source) {
      const Past h = past(row, source);
      write(lanes, {step_past, of_step(source, row)}, {all_past, of_all(source, row)},
            [=](int i) { return h[i]; });
    }
  }
};

// On entry `gates` holds what the input adds to each gate.
struct OpenGates : DiaGruStep {
  const float* from_past;  // [sources, room, 2, width]: reset, update
  Operand step_kept;       // [room, sources, width]: what the reset gates let through
  Operand all_kept;        // [rows, sources, width]

  EMOSWEEP_KERNEL void operator()(int row, Lanes auto lanes) const {
    for (int source = 0; has(row) && source < sources; ++source) {
      float* z = gates + gate(row, update);
      float* r = gates + gate(row, reset + source);
      if (link(row, source).row >= 0) {
        const float* to_reset = from_past + 2 * of_step(source, row);
        const float* to_update = to_reset + width;
        lanes.each(width, [=](int i) {
          r[i] = sigmoid(r[i] + to_reset[i]);
          z[i] += to_update[i];
        });
      }
      const Past h = past(row, source);
      write(lanes, {step_kept, (std::int64_t{row} * sources + source) * width},
            {all_kept, (among_all(row) * sources + source) * width},
            [=](int i) { return r[i] * h[i]; });
    }
  }
};

struct UpdateStates : DiaGruStep {
  const float* from_kept;  // [room, width]

  EMOSWEEP_KERNEL void operator()(int row, Lanes auto lanes) const {
    if (!has(row)) {
      return;
    }
    const Past own = carried(row);
    float* z = gates + gate(row, update);
    float* c = gates + gate(row, candidate);
    float* h = states + of_all(0, row);
    if (time > 0) {
      const float* proposal = from_kept + of_step(0, row);
      lanes.each(width, [=](int i) { c[i] += proposal[i]; });
    }
    lanes.each(width, [=](int i) {
      z[i] = sigmoid(z[i]);
      c[i] = hyperbolic_tangent(c[i]);
      h[i] = (1 - z[i]) * own[i] + z[i] * c[i];
    });
  }
};

struct DiaGruBackwardStep : DiaGruStep {
  float* d_states;           // Complete for this step's rows, since later steps have run.
  Operand d_gates;           // Before the sigmoid or tanh; shaped as `gates`.
  Operand step_d_proposal;   // [room, width]
  Operand step_d_from_past;  // [sources, room, 2, width]
  const float* d_kept;       // [room, sources, width]
  const float* d_past;       // [sources, room, width]: the part that came through the gates

  EMOSWEEP_KERNEL const float* d_kept_of(int row, int source) const {
    return d_kept + (std::int64_t{row} * sources + source) * width;
  }
};

struct UpdateStatesBackward : DiaGruBackwardStep {
  EMOSWEEP_KERNEL void operator()(int row, Lanes auto lanes) const {
    if (!has(row)) {
      return;
    }
    const Past own = carried(row);
    const float* d_h = d_states + of_all(0, row);
    const float* z = gates + gate(row, update);
    const float* c = gates + gate(row, candidate);
    write(lanes, {step_d_proposal, of_step(0, row)}, {d_gates, gate(row, candidate)},
          [=](int i) { return d_h[i] * z[i] * (1 - c[i] * c[i]); });
    for (int source = 0; source < sources; ++source) {
      write(lanes, {step_d_from_past, 2 * of_step(source, row) + width},
            {d_gates, gate(row, update)},
            [=](int i) { return d_h[i] * (c[i] - own[i]) * z[i] * (1 - z[i]); });
    }
  }
};

struct OpenGatesBackward : DiaGruBackwardStep {
  EMOSWEEP_KERNEL void operator()(int row, Lanes auto lanes) const {
    for (int source = 0; has(row) && source < sources; ++source) {
      const Target step{step_d_from_past, 2 * of_step(source, row)};
      const Target all{d_gates, gate(row, reset + source)};
      if (link(row, source).row < 0) {
        write(lanes, step, all, [](int) { return 0.0F; });
        continue;
      }
      const Past h = past(row, source);
      const float* d_through = d_kept_of(row, source);
      const float* r = gates + gate(row, reset + source);
      write(lanes, step, all, [=](int i) { return d_through[i] * h[i] * r[i] * (1 - r[i]); });
    }
  }
};

struct RecallStatesBackward : DiaGruBackwardStep {
  EMOSWEEP_KERNEL void operator()(int row, Lanes auto lanes) const {
    for (int source = 0; has(row) && source < sources; ++source) {
      const Source from = link(row, source);
      if (from.row < 0) {
        continue;
      }
      const float* d_h = d_states + of_all(0, row);
      const float* d_gated = d_past + of_step(source, row);
      const float* d_through = d_kept_of(row, source);
      const float* z = gates + gate(row, update);
      const float* r = gates + gate(row, reset + source);
      const float carry = carries && source == 0 ? 1 : 0;
      float* to = d_states + std::int64_t{from.row} * width;
      lanes.each(width, [=](int i) {
        to[i] += from.decay * (d_gated[i] + d_through[i] * r[i] + carry * d_h[i] * (1 - z[i]));
      });
    }
  }
};

}  // namespace emosweep::kernels
