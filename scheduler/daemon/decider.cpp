#include "scheduler/daemon/decider.h"

#include <algorithm>
#include <utility>

#include "common/base/overloaded.h"
#include "common/base/words.h"
#include "common/telemetry/log.h"
#include "common/telemetry/meters.h"

namespace emosweep {
namespace {

Time now() {
  return Time::clock::now();
}

}  // namespace

Decider::Decider(Database& database, SchedulerSocket& workers, Duration lease,
                 std::function<void()> on_superseded)
    : database_(database),
      workers_(workers),
      lease_(lease),
      on_superseded_(std::move(on_superseded)),
      ledger_(database),
      cluster_(std::in_place, ledger_.load(), lease, now()) {}

Duration Decider::beat() const {
  return std::min<Duration>(std::chrono::seconds(1), lease_ / 5);
}

void Decider::handle(std::span<const TimedEvent> events) {
  with_cluster([&](Cluster& cluster) { carry_out(cluster.handle(events)); });
}

SweepId Decider::submit(const NewSweep& sweep) {
  const std::shared_lock no_deletion(deletion_mutex_);
  Transaction transaction = database_.begin();
  auto drafted = draft_sweep(transaction, sweep);
  if (const auto* earlier = std::get_if<SweepId>(&drafted)) {
    return *earlier;
  }
  const Event event = std::get<SweepQueued>(std::move(drafted));
  const auto& queued = std::get<SweepQueued>(event);
  with_cluster([&](Cluster& cluster) {
    ledger_.commit(transaction);
    log_info("sweep {} ({}) has {}", queued.sweep.id, sweep.name,
             count_of(queued.jobs.size(), "job"));
    carry_out(cluster.handle(event, now()));
  });
  return queued.sweep.id;
}

bool Decider::amend(const Amendment& amendment) {
  std::optional<std::vector<Event>> events;
  with_cluster([&](Cluster& cluster) {
    events = ledger_.amend(amendment);
    for (const Event& event : events.value_or(std::vector<Event>())) {
      carry_out(cluster.handle(event, now()));
      if (const auto* queued = std::get_if<SweepQueued>(&event)) {
        cues_.put({queued->jobs.front().id});
      }
    }
  });
  if (amendment.edition) {
    cues_.put({});
  }
  return events.has_value();
}

void Decider::tell(const Event& event) {
  with_cluster([&](Cluster& cluster) { carry_out(cluster.handle(event, now())); });
}

int Decider::retry(SweepId sweep) {
  int count = 0;
  with_cluster([&](Cluster& cluster) {
    if (const auto queued = ledger_.retry(sweep)) {
      count = std::ssize(queued->jobs);
      carry_out(cluster.handle(*queued, now()));
    }
  });
  return count;
}

std::vector<std::string> Decider::states_of(const std::vector<WorkerId>& workers) {
  std::vector<std::string> states(workers.size());
  with_cluster([&](Cluster& cluster) {
    std::ranges::transform(workers, states.begin(), std::bind_front(&Cluster::state_of, &cluster));
  });
  return states;
}

std::vector<Demand> Decider::demands_of(const std::vector<SweepId>& sweeps) {
  std::vector<Demand> demands(sweeps.size());
  with_cluster([&](Cluster& cluster) {
    std::ranges::transform(sweeps, demands.begin(), std::bind_front(&Cluster::demand_of, &cluster));
  });
  return demands;
}

void Decider::change_store(const std::function<void(Transaction&)>& change) {
  const std::scoped_lock no_submit(deletion_mutex_);
  with_cluster([&](Cluster& cluster) {
    ledger_.change(change);
    carry_out(cluster.handle(ledger_.list_features(), now()));
  });
}

std::vector<Digest> Decider::remove_dataset(const std::string& name) {
  const std::scoped_lock no_submit(deletion_mutex_);
  std::vector<Digest> unneeded;
  with_cluster([&](Cluster& cluster) {
    unneeded = ledger_.remove_dataset(name);
    carry_out(cluster.handle(ledger_.list_features(), now()));
  });
  return unneeded;
}

Welcome Decider::join(const JoinRequest& request, TokenId token) {
  Welcome welcome{.public_key = workers_.public_key(),
                  .port = workers_.port(),
                  .heartbeat_seconds = std::chrono::duration<double>(beat()).count()};
  with_cluster([&](Cluster& cluster) {
    Decision decision;
    ledger_.add_worker(request, token, [&](const KnownWorker& worker) {
      welcome.worker = worker.id;
      decision = cluster.handle(WorkerJoined{worker}, now());
      return decision.changes;
    });
    workers_.admit(request.public_key, welcome.worker);
    announce(decision);
  });
  log_info("worker {} ({}) joined with {} on {}", welcome.worker, request.name,
           count_of(request.capacity.slots, "slot"), name_of(request.capacity.device));
  return welcome;
}

std::vector<Wait> Decider::why_waiting(const std::vector<JobId>& jobs) {
  std::vector<Wait> reasons;
  with_cluster([&](Cluster& cluster) { reasons = cluster.why_waiting(jobs); });
  return reasons;
}

void Decider::with_cluster(const std::function<void(Cluster&)>& work) {
  const std::scoped_lock lock(mutex_);
  if (superseded_) {
    throw Superseded();
  }
  try {
    if (!cluster_) {
      cluster_.emplace(ledger_.load(), lease_, now());
    }
    work(*cluster_);
  } catch (const Superseded&) {
    superseded_ = true;
    on_superseded_();
    throw;
  } catch (...) {
    cluster_.reset();
    throw;
  }
}

void Decider::carry_out(const Decision& decision) {
  ledger_.commit(decision.changes);
  announce(decision);
}

void Decider::announce(const Decision& decision) {
  for (const auto& [worker, orders] : decision.messages) {
    workers_.send(worker, orders);
  }
  std::vector<Cue> cues;
  const Overloaded spread{
      [](const RequeueJob& requeue) {
        log_warn("job {} is queued again: {}", requeue.lost.job, requeue.reason);
        count_lost_attempt(requeue.cause);
      },
      [](const PauseSweep& pause) {
        if (pause.reason) {
          log_warn("sweep {} is paused: {}", pause.sweep, *pause.reason);
        }
      },
      [&](const StartAttempt& start) {
        cues.push_back({start.shares.front().placement.attempt.job});
      },
      [&](const EndJobs& end) { cues.push_back({end.jobs.front()}); },
      [&](const ReuseResults& reuse) { cues.push_back({reuse.pairs.front().job}); },
      [](const auto& /*other*/) {}};
  for (const Change& change : decision.changes) {
    std::visit(spread, change);
  }
  cues_.put_all(std::move(cues));
}

}  // namespace emosweep
