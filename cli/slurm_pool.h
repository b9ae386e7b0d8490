#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "cli/slurm_client.h"
#include "cli/slurm_demand.h"
#include "common/base/stopwatch.h"

namespace emosweep::cli {

struct PoolLimits {
  int allocations = 1;
  double idle_seconds = 300;
  double poll_seconds = 10;
};

// Keeps as many allocations as the queue can use. Slurm's list is the only record, so those of an
// earlier run are taken over. A running one is never cancelled for being idle: its worker leaves by
// itself, which it also does once this process is gone.
class SlurmPool {
 public:
  SlurmPool(const SlurmClient& slurm, const PoolLimits& limits) : slurm_(slurm), limits_(limits) {}

  // Takes the answers of GET /workers and, asked after it, GET /queue. Throws SlurmError if Slurm
  // does not answer, and Error once allocations keep failing and none is left.
  void adjust(const Json& workers, const Json& queue);

  // Allocations that have failed meanwhile are not to blame.
  void note_scheduler_away() { excuses_failures_ = true; }

  // Has the workers take checkpoints, and returns once they have gone or their grace is over.
  void release_all() const;

 private:
  struct Member {
    Allocation allocation;
    bool has_joined = false;
    bool has_worked = false;
    std::size_t log_bytes = 0;  // That have been passed on.
    std::string last_words;
  };

  void follow_slurm();
  void pass_on_log(AllocationId id, Member& member) const;
  // Returns why, if it has failed.
  std::optional<std::string> see_off(AllocationId id, const Member& member);
  void follow_workers(const Json& workers);
  void warn_of_unfit(const std::vector<Backlog>& unfit);
  void grow(int more);
  void shrink(int fewer);
  void count_failure(const std::string& message);

  const SlurmClient& slurm_;
  PoolLimits limits_;
  std::map<AllocationId, Member> members_;
  std::vector<Capacity> shapes_;  // That allocations have turned out to have.
  std::set<SweepId> warned_of_;
  Stopwatch in_surplus_;

  int failures_ = 0;  // In a row.
  std::string last_failure_;
  Stopwatch since_failure_;
  bool excuses_failures_ = false;
};

}  // namespace emosweep::cli
