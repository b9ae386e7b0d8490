#pragma once

#include <optional>
#include <vector>

#include "common/job/placement.h"

namespace emosweep {

// Those that this process may run on.
int usable_cores();

// The machine's, or less if this process's control group has a limit, as under Slurm or Kubernetes.
int usable_memory_mib();

// The GPUs if there are any and `device` allows, or else the cores. By default there is a slot for
// each GPU, or for every four cores but at least two. Throws InputError if there is no GPU to lend.
Capacity divide_machine(const Hardware& hardware, int cores, int memory_mib,
                        std::optional<Device> device, std::optional<int> slots);

// The different units that the slots lie on.
std::vector<int> units_of(const std::vector<int>& slots, const Capacity& capacity);

}  // namespace emosweep
