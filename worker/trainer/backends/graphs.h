#pragma once

#include <functional>

namespace emosweep {

using Work = std::function<void()>;

// Returns what does the device's part of `work` again, on the same memory, without the host's.
// It may run `work` itself some times first.
using Recorder = std::function<Work(const Work& work)>;

// Records CUDA graphs on the current card. They share the memory that they work in, so `work` must
// leave its results in tensors that were there before, and none may be replayed once one is gone.
Recorder graph_recorder();

}  // namespace emosweep
