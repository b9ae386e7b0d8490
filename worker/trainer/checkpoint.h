#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "common/job/events.h"
#include "common/job/predictions.h"
#include "models/layers/parameters.h"

namespace emosweep {

struct Scored {
  Metrics metrics;
  Predictions predictions;
};

struct BestEpoch {
  int epoch = 0;
  Scored validation;
  NamedTensors weights;
};

// Every random draw is a function of the job's seed and of `steps` or the epoch, so those are all
// the random state that there is.
struct LearnerState {
  std::int64_t steps = 0;
  NamedTensors weights;
  NamedTensors optimizer;
};

// Where training stands between two steps.
struct Position {
  int epoch = 1;
  std::size_t batches_done = 0;  // Of that epoch,
  Tensor loss;                   // and their summed loss.
  double train_seconds = 0;
  std::optional<BestEpoch> best;
};

struct Checkpoint {
  Position position;
  LearnerState learner;
};

// Replaces the file at `path`, where a reader finds the old one or the new one, whole. Throws
// Error, and then leaves nothing behind. docs/formats.md has the format.
void save_checkpoint(const std::filesystem::path& path, const Checkpoint& checkpoint);

// Its tensors are on the CPU, and mapped from the file. Throws InputError for a later format.
Checkpoint load_checkpoint(const std::filesystem::path& path);

}  // namespace emosweep
