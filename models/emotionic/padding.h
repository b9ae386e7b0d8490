#pragma once

#include <optional>

#include "models/layers/model.h"

// Dialogues without a label add nothing to a loss, so a batch can be filled up with them until its
// shape is one that has been met before. A GPU then has a recording for it, and oneDNN has its
// products compiled.

namespace emosweep {

constexpr int round_up(int count, int step) {
  return (count + step - 1) / step * step;
}

// What shapes are made for, in place of a batch's true figures, which are no higher.
struct Bounds {
  int longest;
  int dialogues;  // Of two turns or more.
};

// With dialogues of one turn, up to that many rows.
Batch pad_rows(Batch batch, int rows);

struct FixedBatch {
  Batch batch;  // With empty dialogues too, so that it has as many as it has rows.
  Bounds bounds;
};

// Its rows and bounds depend on the batch alone, and are from a series that doubles in four steps.
FixedBatch fix_shape(const Batch& batch);

}  // namespace emosweep
