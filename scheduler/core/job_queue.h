#pragma once

#include <map>
#include <optional>
#include <set>
#include <utility>
#include <variant>
#include <vector>

#include "scheduler/core/records.h"

namespace emosweep {

// The jobs that have not ended, indexed so that no operation looks at jobs that it does not change.
class JobQueue {
 public:
  struct Ready {};
  struct Blocked {
    JobId by;
  };
  struct Running {
    WorkerId worker;
  };
  using Status = std::variant<Ready, Blocked, Running>;

  struct Entry {
    Job job;
    Status status;
  };

  // Sweeps take turns in this order: the highest priority first, then the oldest.
  using Turn = std::pair<int, SweepId>;

  // A sweep is forgotten with its last job.
  void add(const Sweep& sweep);
  void add(const Job& job);

  // Null if it has ended.
  const Entry* find(JobId job) const;
  const Sweep& sweep(SweepId id) const { return sweeps_.at(id).sweep; }
  std::vector<JobId> jobs_of(SweepId id) const;

  // The next turn of a sweep that has a ready job, and that sweep's oldest ready job among those
  // that need no more than `memory_mib`.
  std::optional<Turn> turn_after(const std::optional<Turn>& last) const;
  const Job* first_ready(SweepId id, int memory_mib) const;

  void pin(SweepId id, Device device, Precision precision);
  void set_status(JobId job, Status status);
  // Returns the new attempt.
  Attempt start(JobId job, WorkerId worker);
  // Returns the jobs that it blocked, which are now ready.
  std::vector<JobId> remove(JobId job);

 private:
  struct SweepEntry {
    Sweep sweep;
    std::set<JobId> jobs;
    std::map<int, std::set<JobId>> ready;  // By memory. No set is empty.
  };

  void index(const Entry& entry, bool present);

  std::map<JobId, Entry> jobs_;
  std::map<SweepId, SweepEntry> sweeps_;
  std::set<Turn> turns_;
  std::map<JobId, std::set<JobId>> blocked_by_;
};

}  // namespace emosweep
