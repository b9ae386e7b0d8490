#pragma once

#include <vector>

namespace emosweep {

struct Card {
  int generation;  // Its major compute capability.
  int memory_mib;
};

// Those that are visible. Empty without a driver, or in a CPU build.
std::vector<Card> list_cards();

// Makes the card this thread's current one.
void use_gpu(int card);

}  // namespace emosweep
