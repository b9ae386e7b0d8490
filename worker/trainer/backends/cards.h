#pragma once

#include <vector>

namespace emosweep {

// Each visible card's major compute capability. Empty without a driver, or in a CPU build.
std::vector<int> gpu_generations();

// Makes the card this thread's current one.
void use_gpu(int card);

}  // namespace emosweep
