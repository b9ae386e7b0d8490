#include "worker/agent/slurm_grant.h"

#include <algorithm>
#include <array>

#include "common/base/environment.h"
#include "common/base/words.h"

namespace emosweep {
namespace {

// 0 if it is not set.
int count_in(const char* variable) {
  return parse_number<int>(environment_variable(variable).value_or("")).value_or(0);
}

}  // namespace

std::optional<SlurmGrant> read_slurm_grant() {
  SlurmGrant grant{.cores = count_in("SLURM_CPUS_ON_NODE")};
  if (grant.cores <= 0) {
    return std::nullopt;
  }
  // A job has one of the three, and `--mem 0` is all that the node has.
  for (const int mib : {count_in("SLURM_MEM_PER_NODE"), count_in("SLURM_MEM_PER_CPU") * grant.cores,
                        count_in("SLURM_MEM_PER_GPU") * count_in("SLURM_GPUS_ON_NODE")}) {
    grant.memory_mib = mib > 0 ? mib : grant.memory_mib;
  }
  grant.has_gpus = std::ranges::any_of(
      std::array{"SLURM_JOB_GPUS", "SLURM_STEP_GPUS", "SLURM_GPUS_ON_NODE", "SLURM_SHARDS_ON_NODE"},
      [](const char* variable) { return environment_variable(variable).has_value(); });
  return grant;
}

}  // namespace emosweep
