#pragma once

#include <map>
#include <vector>

#include "models/layers/model.h"
#include "worker/trainer/backends/graphs.h"

namespace emosweep {

// Runs a model's fixed steps, each shape from one recording. A step is a thousand small kernels,
// which take longer to launch one by one than to run. `parameters` must outlive it.
class Replayer {
 public:
  Replayer(const Parameters& parameters, Recorder recorder);

  // Returns the loss, and gives every parameter the gradient of `scale` times it. These are its own
  // tensors, which the next call overwrites.
  Tensor run(const FixedStep& step, double scale);

 private:
  struct Recording {
    FixedStep step;  // Its inputs are the memory that the replay reads.
    Work replay;
  };

  Recording record(const FixedStep& step);

  const Parameters& parameters_;
  Recorder recorder_;
  Tensor scale_;
  Tensor loss_;
  std::vector<Tensor> gradients_;  // In the order of `named()`.
  std::map<std::vector<int>, Recording> recordings_;
};

}  // namespace emosweep
