#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/job/placement.h"

namespace emosweep {

// Those that this process may run on, or fewer if Slurm or its control group sets a limit.
int usable_cores();

// The machine's, or less if Slurm or this process's control group sets a limit.
int usable_memory_mib();

// The GPUs if there are any and `device` and Slurm allow, or else the cores. By default there is a
// slot for each GPU, or for every four cores but two where there are two. Throws InputError if
// there is no GPU to lend.
Capacity divide_machine(const Hardware& hardware, int cores, int memory_mib,
                        std::optional<Device> device, std::optional<int> slots);

struct UnusedGpu {
  std::string cause;
  std::string remedy;

  std::string text() const { return cause + "; " + remedy; }
};

// Why this machine's GPU is not lent. Empty if it is, if there is none, or if it is hidden on
// purpose.
std::optional<UnusedGpu> explain_unused_gpu(const Hardware& hardware);

// The different units that the slots lie on.
std::vector<int> units_of(const std::vector<int>& slots, const Capacity& capacity);

}  // namespace emosweep
