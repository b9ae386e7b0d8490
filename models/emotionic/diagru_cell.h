#pragma once

#include <vector>

#include "models/layers/linear.h"

namespace emosweep {

// A batch's rows in time order: all first turns, then all second turns, and so on.
struct Timeline {
  // The most rows that each step has. The first's is not used.
  std::vector<int> rooms;
  Tensor starts;         // int32: each step's first row, and then the number of rows
  Tensor earlier;        // int32 [rows, sources]: each source's row, or a negative number
  Tensor decays;         // [rows, sources]: zero where there is no source
  bool carries = false;  // Whether source 0 is the state that the update gate keeps.
};

struct DiaGruCell {
  Linear input;      // To the update gate, the candidate and each reset gate.
  Tensor gates;      // [sources, 2 × width, width]: from a source to its reset and to the update
  Tensor candidate;  // [width, sources × width]: from what the reset gates let through

  // Runs the recurrence, and returns the states as [rows, width].
  Tensor operator()(const Tensor& x, const Timeline& timeline, Precision precision) const;

 private:
  Tensor with_stock_ops(const Tensor& x, const Timeline& timeline, Precision precision) const;
};

}  // namespace emosweep
