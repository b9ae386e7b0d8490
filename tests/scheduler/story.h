#pragma once

#include <gmock/gmock.h>

#include "common/base/overloaded.h"
#include "scheduler/core/cluster.h"

namespace emosweep {

using std::chrono_literals::operator""s;
using std::chrono_literals::operator""h;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr Capacity cpus(int slots, int memory_mib = 0) {
  return {Device::cpu, slots, slots, false, memory_mib};
}

// Sweep s has the jobs 10s, 10s + 1 and so on. Each call returns the decision's changes in words.
class Story : public testing::Test {
 protected:
  using Changes = std::vector<std::string>;

  Changes happen(const Event& event) {
    const Decision decision = cluster.handle(event, now);
    for (const auto& [worker, sent] : decision.messages) {
      orders[worker.value] = sent;
    }
    Changes told;
    for (const Change& change : decision.changes) {
      told.push_back(std::visit(
          Overloaded{
              [](const PinSweep& pin) {
                return fmt::format("pin {} {}", name_of(pin.device), name_of(pin.precision));
              },
              [](const StartAttempt& start) {
                const Attempt attempt = start.shares.front().placement.attempt;
                std::string text = fmt::format("start {}.{} on", attempt.job, attempt.number);
                for (const auto& [worker, placement] : start.shares) {
                  text += fmt::format(" {}{}", worker, placement.slots);
                }
                return text;
              },
              [](const VacateSlots& vacate) {
                return fmt::format("vacate {}", vacate.attempt.job);
              },
              [](const PauseSweep& pause) {
                return fmt::format("{} {}", pause.reason ? "pause" : "resume", pause.sweep);
              },
              [](const CancelSweep& cancel) { return fmt::format("cancel {}", cancel.sweep); },
              [](const ReuseResults& reuse) {
                std::string text = "copy";
                for (const auto& [job, from] : reuse.pairs) {
                  text += fmt::format(" {} to {}", from, job);
                }
                return text;
              },
              [](const DrainWorker& drain) {
                return fmt::format("drain {} {}", drain.worker, drain.is_drained);
              },
              [](const RequeueJob& requeue) { return fmt::format("requeue {}", requeue.lost.job); },
              [](const EndJobs& end) { return fmt::format("{} {}", name_of(end.state), end.jobs); },
              [](const ReuseFeatures& reuse) {
                return fmt::format("{} reuses {}", reuse.job, reuse.from);
              }},
          change));
    }
    return told;
  }

  Changes join(int worker, Capacity capacity) {
    happen(WorkerJoined{{{worker}, 1, capacity}});
    beat(worker);
    return beat(worker);
  }

  Changes beat(int worker, std::set<int> clearing = {}) {
    return happen(HeartbeatHeard{{worker}, {1, orders[worker].version, std::move(clearing)}});
  }

  // With a digest that it `encodes`, the first job makes features for the rest.
  Changes submit(const Sweep& sweep, int count, const std::optional<std::string>& encodes = {}) {
    std::vector<Job> jobs;
    jobs.reserve(count);
    const JobId first{10 * sweep.id.value};
    for (int i = 0; i < count; ++i) {
      jobs.push_back({{first.value + i},
                      sweep.id,
                      0,
                      encodes && i > 0 ? std::optional(first) : std::nullopt,
                      i == 0 ? encodes : std::nullopt,
                      memory,
                      files,
                      {},
                      twins[first.value + i]});
    }
    return happen(SweepQueued{sweep, jobs});
  }

  static Sweep pinned(int id, int ranks = 1, int priority = 0) {
    return {{id}, priority, ranks, Device::cpu, Precision::fp32};
  }

  Changes end(int worker, int job, JobState state = JobState::succeeded, int attempt = 1) {
    return happen(AttemptEnded{{worker}, {{job}, attempt}, state, "because"});
  }

  // Of the job's current attempt on that worker.
  Changes fail(int worker, int job, Cause cause, bool has_advanced = false) {
    const auto& placements = orders[worker].placements;
    const auto found = std::ranges::find(
        placements, job, [](const Placement& one) { return one.attempt.job.value; });
    return found == placements.end()
               ? Changes{"it is not running there"}
               : happen(AttemptEnded{
                     {worker}, found->attempt, JobState::failed, "because", cause, has_advanced});
  }

  std::vector<int> yielding(int worker) {
    std::vector<int> jobs;
    for (const Placement& placement : orders[worker].placements) {
      if (placement.yields) {
        jobs.push_back(placement.attempt.job.value);
      }
    }
    return jobs;
  }

  std::string why_waiting(int job) const { return cluster.why_waiting({JobId{job}})[0].reason; }

  Changes wait(std::chrono::seconds time) {
    Changes told;
    for (const Time until = now + time; now < until;) {
      now += 1s;
      told.append_range(happen(TimePassed{}));
    }
    return told;
  }

  // With all workers beating.
  Changes live(std::chrono::seconds time) {
    Changes told;
    for (; time > 0s; --time) {
      told.append_range(wait(1s));
      for (const auto& entry : std::map(orders)) {
        told.append_range(beat(entry.first));
      }
    }
    return told;
  }

  MemoryNeed memory{0, "lower it"};  // Of the jobs that are submitted.
  std::string files;
  std::map<std::int64_t, std::vector<Twin>> twins;
  Time now;
  Cluster cluster{{.epoch = 1}, 10s, now};
  std::map<int, Orders> orders;
};

}  // namespace emosweep
