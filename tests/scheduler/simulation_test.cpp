// The scheduler's Cluster and the workers' Rosters in a storm of lost, repeated and late messages,
// crashes, and commits that fail or may have, and then in calm, in which all must end.

#include "common/base/random.h"
#include "scheduler/core/cluster.h"
#include "tests/scheduler/simulated_records.h"
#include "tests/support/outside.h"
#include "worker/agent/roster.h"

namespace emosweep {
namespace {

using namespace std::chrono_literals;

// A worker, with stand-ins for its processes.
struct Machine {
  struct Process {
    Placement placement;
    bool is_wanted = true;
    bool is_alive = true;
    std::optional<AttemptEnded> ending;
  };

  void carry_out(const Roster::Actions& actions) {
    for (const Attempt attempt : actions.stop) {
      processes.at(attempt).is_wanted = false;
    }
    for (const Placement& placement : actions.start) {
      EXPECT_TRUE(ever_started.insert(placement.attempt).second) << "an attempt ran twice";
      for (const auto& [attempt, other] : processes) {
        const auto shared = std::ranges::find_first_of(placement.slots, other.placement.slots);
        EXPECT_TRUE(!other.is_alive || shared == placement.slots.end())
            << "a slot in use was given out";
      }
      processes[placement.attempt] = {placement};
    }
    for (const Attempt attempt : actions.yield) {
      processes.at(attempt).placement.yields = true;
    }
  }

  Roster roster{1};
  std::map<Attempt, Process> processes;
  std::set<Attempt> ever_started;
  Time frozen_until;
};

class Simulation {
 public:
  explicit Simulation(int seed) : random_(seed) {
    for (const Capacity capacity : {Capacity{Device::cpu, 2, 2, false, 6, true},
                                    {Device::cpu, 3, 3, false, 6, true},
                                    {Device::gpu, 4, 2, false, 4}}) {
      records.workers.push_back({{std::ssize(machines_)}, 1, capacity});
      machines_.emplace_back();
    }
    reload();
  }

  void step(bool storm) {
    storm_ = storm;
    now_ += 1s;
    handle(TimePassed{});
    storm ? meddle() : undo_meddling();
    for (KnownWorker& worker : records.workers) {
      run(worker, machines_[worker.id.value]);
    }
    random_.shuffle(network_);
    for (auto& deliver : std::exchange(network_, {})) {
      if (fault(4)) {
        network_.push_back(deliver);
      }
      if (!fault(4)) {
        deliver();
      }
    }
    empty_inbox();
  }

  bool is_at_rest() const {
    const auto is_open = [](const auto& entry) { return entry.second.state <= JobState::running; };
    return std::ranges::none_of(records.jobs, is_open) &&
           std::ranges::all_of(machines_, [](const Machine& one) { return one.processes.empty(); });
  }

  Records records;
  std::map<std::string, int> seen;

 private:
  bool fault(int one_in) { return storm_ && random_.below(one_in) == 0; }
  void reload() { cluster_.emplace(records.load(), 5s, now_); }

  void handle(const Event& event, bool may_fail = true) {
    carry_out(cluster_->handle(event, now_), may_fail);
  }

  // What workers send is taken in batches.
  void receive(const Event& event) {
    inbox_.push_back({event, now_});
    if (random_.below(2) == 0) {
      empty_inbox();
    }
  }

  void empty_inbox() { carry_out(cluster_->handle(std::exchange(inbox_, {}))); }

  void carry_out(const Decision& decision, bool may_fail = true) {
    const bool fails = may_fail && !decision.changes.empty() && fault(20);
    if (!fails || random_.below(2) == 0) {
      for (const Change& change : decision.changes) {
        std::visit([&](const auto& held) { records.apply(held); }, change);
        seen["vacated"] += std::holds_alternative<VacateSlots>(change) ? 1 : 0;
        const auto* start = std::get_if<StartAttempt>(&change);
        seen["spanning"] += start != nullptr && start->shares.size() > 1 ? 1 : 0;
      }
    }
    if (fails) {
      reload();
    }
    for (const Message& message : fails ? std::vector<Message>() : decision.messages) {
      network_.emplace_back([=, this] {
        Machine& machine = machines_[message.worker.value];
        machine.carry_out(machine.roster.follow(message.orders));
      });
    }
    // After an event that changed nothing, one job is checked.
    const std::int64_t chosen = random_.below(std::ssize(records.jobs) + 1);
    for (const auto& [id, row] : records.jobs) {
      if (!decision.changes.empty() || id.value == chosen) {
        EXPECT_EQ(cluster_->why_waiting({id})[0].reason.empty(), row.state != JobState::queued);
      }
    }
  }

  void meddle() {
    if (records.sweeps.empty() || fault(8)) {
      submit();
    }
    const SweepId sweep{random_.below(std::ssize(records.sweeps))};
    const std::array<std::function<void()>, 6> deeds{
        [&] { prune(sweep); },
        [&] { reload(); },
        [&] { handle(SweepCancelled{sweep}); },
        [&] { retry(sweep); },
        [&] {
          handle(SweepPaused{sweep,
                             records.sweeps[sweep].paused ? std::nullopt : std::optional("so")});
        },
        [&] { handle(WorkerDrained{{random_.below(3)}, random_.below(2) == 0}); }};
    if (fault(7)) {
      deeds.at(random_.below(deeds.size()))();
    }
  }

  void undo_meddling() {
    for (const auto& [id, sweep] : records.sweeps) {
      if (sweep.paused) {
        handle(SweepPaused{id});
      }
    }
    for (const KnownWorker& worker : records.workers) {
      if (worker.is_drained) {
        handle(WorkerDrained{worker.id, false});
      }
    }
  }

  void submit() {
    Sweep sweep{{std::ssize(records.sweeps)},
                random_.below(2),
                std::array{1, 1, 2, 4}.at(random_.below(4))};
    sweep.device = fault(2) ? std::optional(Device::cpu) : std::nullopt;
    sweep.owner = {random_.below(2)};
    sweep.max_parallel = fault(3) ? std::optional(1) : std::nullopt;
    records.sweeps[sweep.id] = sweep;
    const JobId encode{std::ssize(records.jobs)};
    std::vector<Job> jobs{{encode, sweep.id, 0, {}, std::to_string(random_.below(4))}};
    for (int count = 1 + random_.below(4); count > 0; --count) {
      jobs.push_back({{jobs.back().id.value + 1}, sweep.id, 0, encode});
    }
    for (Job& job : jobs) {
      job.memory.mib = 1 + random_.below(3);
      job.twins.resize(job.needs && fault(6) ? 1 : 0);
      records.jobs[job.id] = {job};
    }
    handle(SweepQueued{sweep, jobs});
  }

  // The search may have read the jobs' states long ago.
  void prune(SweepId sweep) {
    JobsStopped event;
    for (const auto& [id, row] : records.jobs) {
      if (row.job.sweep == sweep && row.job.needs && random_.below(3) > 0) {
        event.jobs.push_back(id);
      }
    }
    handle(event);
  }

  void retry(SweepId sweep) {
    std::vector<Job> jobs;
    for (auto& [id, row] : records.jobs) {
      if (row.job.sweep == sweep && row.state == JobState::failed &&
          (!row.job.needs || records.jobs.at(*row.job.needs).state != JobState::cancelled)) {
        row.state = JobState::queued;
        row.job.setbacks = {};
        jobs.push_back(records.as_loaded(row.job));
      }
    }
    if (!jobs.empty()) {
      handle(SweepQueued{records.sweeps.at(sweep), jobs});
    }
  }

  // Of a job's workers, only that of rank 0 reports a success.
  std::optional<AttemptEnded> end(WorkerId worker, const Placement& placement) {
    Records::Row& row = records.jobs.at(placement.attempt.job);
    if (placement.yields || fault(4)) {
      const auto cause = placement.yields ? Cause::yielded : static_cast<Cause>(random_.below(5));
      row.is_at_fault |= cause <= Cause::memory;
      ++seen[std::string(name_of(cause))];
      return AttemptEnded{worker, placement.attempt, JobState::failed, "so", cause, fault(4)};
    }
    if (placement.first_rank > 0) {
      return std::nullopt;
    }
    row.succeeded.insert(placement.attempt.number);
    return AttemptEnded{worker, placement.attempt};
  }

  void run(KnownWorker& worker, Machine& machine) {
    const auto send = [&](const Event& event) {
      network_.emplace_back([=, this] { receive(event); });
    };
    if (fault(100)) {
      machine.carry_out(machine.roster.leave());
    }
    if (fault(60) || (machine.roster.is_leaving() && machine.processes.empty())) {
      send(HeartbeatHeard{
          worker.id, {worker.incarnation, 0, {}, fault(2) ? Presence::gone : Presence::leaving}});
      machine = {.roster = Roster(++worker.incarnation), .ever_started = machine.ever_started};
      handle(WorkerJoined{worker}, /*may_fail=*/false);
    }
    machine.frozen_until = fault(40) ? now_ + 8s : machine.frozen_until;
    if (now_ < machine.frozen_until) {
      return;
    }
    for (auto& [attempt, process] : machine.processes) {
      if (process.is_alive && random_.below(4) == 0) {
        process.is_alive = false;
        process.ending = process.is_wanted ? end(worker.id, process.placement) : std::nullopt;
      }
      if (process.ending && process.is_wanted && random_.below(3) > 0) {
        send(*process.ending);
      } else if (process.ending && process.is_wanted) {
        machine.roster.vacate(attempt);  // Its files are on their way.
      }
      if (!process.is_alive && !process.is_wanted) {
        machine.roster.clear(attempt);
      }
    }
    std::erase_if(machine.processes, [](const auto& entry) {
      return !entry.second.is_alive && !entry.second.is_wanted;
    });
    send(HeartbeatHeard{worker.id, machine.roster.heartbeat()});
  }

  Random random_;
  bool storm_ = false;
  Time now_;
  std::optional<Cluster> cluster_;
  std::vector<Machine> machines_;
  std::vector<std::function<void()>> network_;
  std::vector<TimedEvent> inbox_;
};

TEST(Simulation, NoSlotOrResultIsDoubledAndEveryJobEnds) {
  const int first = scale_from("EMOSWEEP_FIRST_SEED", 0);
  const int seeds = scale_from("EMOSWEEP_SEEDS", 1000);
  std::map<std::string, int> seen;
  for (int seed = first; seed < first + seeds && !HasFailure(); ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    Simulation simulation(seed);
    for (int step = 0; step < 80; ++step) {
      simulation.step(/*storm=*/true);
    }
    for (int step = 0; step < 2000 && !simulation.is_at_rest(); ++step) {
      simulation.step(/*storm=*/false);
    }
    EXPECT_TRUE(simulation.is_at_rest());
    for (const auto& [what, count] : simulation.seen) {
      seen[what] += count;
    }
  }
  for (const char* what :
       {"spanning", "vacated", "yielded", "crash", "memory", "machine", "link", "job"}) {
    EXPECT_TRUE(HasFailure() || seen[what] >= seeds / 10) << "the storms are too mild for " << what;
  }
}

}  // namespace
}  // namespace emosweep
