#pragma once

#include <optional>

namespace emosweep {

// What Slurm has given this process's job on this node. Not every cluster enforces it.
struct SlurmGrant {
  int cores = 0;
  std::optional<int> memory_mib;
  bool has_gpus = false;  // Slurm then names them in CUDA_VISIBLE_DEVICES.
};

// Empty outside a job.
std::optional<SlurmGrant> read_slurm_grant();

}  // namespace emosweep
