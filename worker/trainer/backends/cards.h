#pragma once

#include <map>
#include <string>
#include <vector>

namespace emosweep {

struct Card {
  int generation;  // Its major compute capability.
  int memory_mib;
  std::string name;

  bool has_bf16() const { return generation >= 8; }
};

// Those that are visible. Empty without a driver, or in a CPU build.
std::vector<Card> list_cards();

// The versions of CUDA and NCCL. Empty in a CPU build.
std::map<std::string, std::string> gpu_libraries();

// Makes the card this thread's current one.
void use_gpu(int card);

// Makes the card's context ahead of a job, unless the card admits only one process at a time.
void open_gpu(int card);

}  // namespace emosweep
