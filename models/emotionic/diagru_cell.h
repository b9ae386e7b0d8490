#pragma once

#include <cstdint>
#include <vector>

#include "common/job/hardware.h"
#include "models/layers/op.h"

namespace emosweep {

// A batch's rows in time order: all first turns, then all second turns, and so on.
struct Timeline {
  std::vector<std::int64_t> steps;     // Each step's first row, and then the number of rows.
  DeviceArray<kernels::Source> links;  // [rows, sources]
  int sources = 0;
  bool carries = false;  // Whether source 0 is the state that the update gate keeps.
};

struct DiaGruWeights {
  Tensor gates;      // [sources, 2 × width, width]: from a source to its reset and to the update
  Tensor candidate;  // [width, sources × width]: from what the reset gates let through
};

// Runs the recurrence, and returns the states as [rows, width]. `from_input` is what each row's
// input adds to the update gate, the candidate and each reset gate: [rows, (2 + sources) × width].
Tensor run_diagru(const Tensor& from_input, const DiaGruWeights& weights, const Timeline& timeline,
                  Precision precision);

}  // namespace emosweep
