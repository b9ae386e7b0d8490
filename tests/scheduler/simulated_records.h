#pragma once

#include <gtest/gtest.h>

#include "scheduler/core/events.h"

namespace emosweep {

// Stands for PostgreSQL. It makes the checks that its statements make, and more.
struct Records {
  struct Row {
    Job job;
    JobState state = JobState::queued;
    std::vector<Share> shares;
    std::set<int> succeeded;  // The attempts that said so.
    bool is_at_fault = false;
  };

  void apply(const PinSweep& pin) {
    sweeps.at(pin.sweep).device = pin.device;
    sweeps.at(pin.sweep).precision = pin.precision;
  }
  void apply(const PauseSweep& pause) { sweeps.at(pause.sweep).paused = pause.reason; }
  void apply(const CancelSweep& cancel) const { EXPECT_TRUE(sweeps.contains(cancel.sweep)); }
  void apply(const DrainWorker& drain) {
    workers.at(drain.worker.value).is_drained = drain.is_drained;
  }

  void apply(const StartAttempt& start) {
    const Attempt attempt = start.shares.front().placement.attempt;
    Row& row = jobs.at(attempt.job);
    const Sweep& sweep = sweeps.at(row.job.sweep);
    EXPECT_EQ(std::exchange(row.state, JobState::running), JobState::queued);
    EXPECT_EQ(attempt.number, ++row.job.attempts);
    EXPECT_TRUE(!row.job.needs || jobs.at(*row.job.needs).state == JobState::succeeded);
    EXPECT_FALSE(sweep.paused);
    row.shares = start.shares;
    int ranks = 0;
    for (const auto& [id, placement] : start.shares) {
      const KnownWorker& worker = workers.at(id.value);
      EXPECT_EQ(placement.first_rank, std::exchange(ranks, ranks + placement.ranks));
      EXPECT_FALSE(worker.is_drained);
      EXPECT_TRUE(worker.capacity.spans || start.shares.size() == 1);
      EXPECT_EQ(worker.capacity.device, sweep.device);
      EXPECT_LE(memory_on(id), worker.capacity.memory_mib *
                                   (sweep.device == Device::gpu ? worker.capacity.units : 1));
    }
    EXPECT_EQ(ranks, sweep.ranks) << "all ranks are placed at once";
    const auto runs_beside = [&](const auto& other) {
      return other.second.job.sweep == sweep.id && other.second.state == JobState::running;
    };
    EXPECT_LE(std::ranges::count_if(jobs, runs_beside), sweep.max_parallel.value_or(99));
  }

  void apply(const VacateSlots& vacate) {
    Row& row = jobs.at(vacate.attempt.job);
    EXPECT_EQ(row.state, JobState::running);
    Placement& placement = std::ranges::find(row.shares, vacate.worker, &Share::worker)->placement;
    EXPECT_EQ(placement.attempt, vacate.attempt);
    placement.slots.clear();
    placement.memory_mib = 0;
  }

  void apply(const RequeueJob& requeue) {
    Row& row = jobs.at(requeue.lost.job);
    EXPECT_EQ(std::exchange(row.state, JobState::queued), JobState::running);
    EXPECT_EQ(requeue.lost.number, row.job.attempts);
    row.job.setbacks = requeue.setbacks;
  }

  void apply(const EndJobs& end) {
    for (const JobId job : end.jobs) {
      Row& row = jobs.at(job);
      EXPECT_LE(std::exchange(row.state, end.state), JobState::running) << "a job ends once";
      if (end.state == JobState::succeeded) {
        EXPECT_TRUE(row.succeeded.contains(row.job.attempts)) << "an old attempt's result counted";
        sweeps.at(row.job.sweep).has_succeeded |= !row.job.encodes;
      } else if (end.state == JobState::failed) {
        EXPECT_TRUE(row.is_at_fault ||
                    (row.job.needs && jobs.at(*row.job.needs).state != JobState::succeeded))
            << "a job failed through no fault of its own";
      }
    }
  }

  void apply(const ReuseFeatures& reuse) {
    EXPECT_EQ(jobs.at(reuse.from).state, JobState::succeeded);
    EXPECT_EQ(jobs.at(reuse.from).job.encodes, jobs.at(reuse.job).job.encodes);
    EXPECT_EQ(std::exchange(jobs.at(reuse.job).state, JobState::succeeded), JobState::queued);
  }

  void apply(const ReuseResults& reuse) {
    for (const auto& [job, from] : reuse.pairs) {
      Row& row = jobs.at(job);
      EXPECT_EQ(sweeps.at(row.job.sweep).device, row.job.twins.front().device);
      EXPECT_EQ(std::exchange(row.state, JobState::succeeded), JobState::queued);
      sweeps.at(row.job.sweep).has_succeeded = true;
    }
  }

  int memory_on(WorkerId worker) const {
    int mib = 0;
    for (const auto& [id, row] : jobs) {
      for (const Share& share : row.shares) {
        mib += row.state == JobState::running && share.worker == worker &&
                       !share.placement.slots.empty()
                   ? row.job.memory.mib * share.placement.ranks
                   : 0;
      }
    }
    return mib;
  }

  Job as_loaded(Job job) const {
    if (job.needs && jobs.at(*job.needs).state == JobState::succeeded) {
      job.needs.reset();
    }
    return job;
  }

  Snapshot load() {
    Snapshot snapshot{.epoch = ++epoch, .workers = workers};
    std::set<SweepId> listed;
    for (const auto& [id, row] : jobs) {
      const Sweep& sweep = sweeps.at(row.job.sweep);
      if (row.state == JobState::succeeded && row.job.encodes) {
        snapshot.features.push_back({{*row.job.encodes, *sweep.precision}, id});
      }
      if (row.state > JobState::running) {
        continue;
      }
      snapshot.jobs.push_back(as_loaded(row.job));
      if (listed.insert(sweep.id).second) {
        snapshot.sweeps.push_back(sweep);
      }
      if (row.state == JobState::running) {
        snapshot.running.append_range(row.shares);
      }
    }
    return snapshot;
  }

  std::int64_t epoch = 0;
  std::map<SweepId, Sweep> sweeps;
  std::map<JobId, Row> jobs;
  std::vector<KnownWorker> workers;
};

}  // namespace emosweep
