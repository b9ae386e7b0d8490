#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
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
  struct Resting {
    Time until;
    std::string after;  // What went wrong.
  };
  struct Running {
    std::vector<WorkerId> workers;
    std::set<JobId> passed;  // It fills a gap that these were too large for, and gives way to them.
    std::int64_t order = 0;  // Higher for a later start.
    bool is_vacated = false;  // It trains no more, and so neither counts as use nor gives way.
  };
  using Status = std::variant<Ready, Blocked, Resting, Running>;

  struct Entry {
    Job job;
    Status status;
  };

  // A sweep is forgotten with its last job.
  void add(const Sweep& sweep);
  void add(const Job& job);

  // Null if it has ended.
  const Entry* find(JobId job) const;
  const Job& job(JobId id) const { return jobs_.at(id).job; }
  Job& job(JobId id) { return jobs_.at(id).job; }
  bool has(SweepId id) const { return sweeps_.contains(id); }
  const Sweep& sweep(SweepId id) const { return sweeps_.at(id).sweep; }
  Sweep& sweep(SweepId id) { return sweeps_.at(id).sweep; }

  std::vector<JobId> jobs_of(SweepId id) const;
  std::vector<JobId> blocked_by(JobId job) const;
  const std::set<JobId>& running() const { return running_; }
  bool is_at_max_parallel(SweepId id) const;
  // Whether its sweep has ready jobs that max_parallel keeps waiting. Were its slots freed before
  // its end, they would go to another sweep.
  bool holds_back_its_sweep(JobId id) const;
  // Its ready jobs, the smallest first, as far as its max_parallel allows.
  Demand demand_of(SweepId id) const;

  // Those that have a ready job, and a sweep's oldest ready job whose memory in MiB `fits`.
  const std::set<SweepId>& ready_sweeps() const { return ready_sweeps_; }
  const Job* first_ready(SweepId id, const std::function<bool(int)>& fits) const;

  void set_status(JobId job, Status status);
  void note_vacated(JobId job) { std::get<Running>(jobs_.at(job).status).is_vacated = true; }
  // Makes ready the jobs that have rested. Returns whether there were any.
  bool wake(Time now);
  // Returns the jobs that it blocked, which are now ready.
  std::vector<JobId> remove(JobId job);

 private:
  struct SweepEntry {
    Sweep sweep;
    std::set<JobId> jobs;
    std::map<int, std::set<JobId>> ready;  // By memory. No set is empty.
    int running = 0;
  };

  void index(const Entry& entry, bool present);

  std::map<JobId, Entry> jobs_;
  std::map<SweepId, SweepEntry> sweeps_;
  std::set<SweepId> ready_sweeps_;
  std::set<JobId> running_;
  std::set<std::pair<Time, JobId>> resting_;
  std::map<JobId, std::set<JobId>> blocked_by_;
};

}  // namespace emosweep
