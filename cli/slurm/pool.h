#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "cli/slurm/client.h"
#include "cli/slurm/demand.h"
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
  // does not answer, and Error once allocations keep failing and no worker is left.
  void adjust(const Json& workers, const Json& queue);

  // Allocations that have failed meanwhile are not to blame.
  void note_scheduler_away() { excuses_failures_ = true; }

  // Has the workers take checkpoints, and returns once they have gone or their grace is over.
  // Throws Error, which names those that are left, if Slurm fails for longer than that.
  void release_all() const;

 private:
  struct Member {
    Allocation allocation;
    bool has_joined = false;
    bool has_worked = false;
    std::optional<std::string> outage;  // Why its worker was out of service, if it was.
    std::size_t log_bytes = 0;          // That have been passed on.
    std::string last_words;

    bool is_of_use() const { return has_worked && !outage; }
  };

  void follow_slurm(bool jobs_waited);
  void pass_on_log(AllocationId id, Member& member) const;
  // Returns why, if it has failed.
  std::optional<std::string> see_off(AllocationId id, const Member& member, bool jobs_waited);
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
  bool had_demand_ = false;  // At the last look.

  int failures_ = 0;  // In a row.
  int refusals_ = 0;  // In a row, to add to those there are, as under a limit on a user's jobs.
  std::string last_failure_;
  Stopwatch since_failure_;
  bool excuses_failures_ = false;
};

}  // namespace emosweep::cli
