// A storm of lost, repeated and late messages, crashes and reloads, then calm in which all must
// end.

#include <gtest/gtest.h>

#include "common/base/random.h"
#include "scheduler/core/cluster.h"

namespace emosweep {
namespace {

using namespace std::chrono_literals;

// Stands for PostgreSQL, and makes the checks that its statements make.
struct Records {
  struct Row {
    Job job;
    JobState state = JobState::queued;
    std::optional<Snapshot::Running> running;
  };

  void apply(const PinSweep& pin) {
    sweeps.at(pin.sweep).device = pin.device;
    sweeps.at(pin.sweep).precision = pin.precision;
  }
  void apply(const StartAttempt& start) {
    Row& row = jobs.at(start.placement.attempt.job);
    EXPECT_EQ(std::exchange(row.state, JobState::running), JobState::queued);
    EXPECT_EQ(start.placement.attempt.number, ++row.job.attempts);
    EXPECT_TRUE(!row.job.needs || jobs.at(*row.job.needs).state == JobState::succeeded);
    row.running = {start.worker, start.placement};
    int memory_mib = 0;
    for (const auto& [id, other] : jobs) {
      if (other.state == JobState::running && other.running->worker == start.worker) {
        memory_mib += other.job.memory.mib * sweeps.at(other.job.sweep).ranks;
      }
    }
    const Capacity& capacity = workers.at(start.worker.value).capacity;
    EXPECT_LE(memory_mib,
              capacity.memory_mib * (capacity.device == Device::gpu ? capacity.units : 1));
  }
  void apply(const RequeueJob& requeue) {
    EXPECT_EQ(std::exchange(jobs.at(requeue.lost.job).state, JobState::queued), JobState::running);
  }
  void apply(const EndJobs& end) {
    for (const JobId job : end.jobs) {
      EXPECT_LE(std::exchange(jobs.at(job).state, end.state), JobState::running);
    }
  }
  void apply(const ReuseFeatures& reuse) {
    EXPECT_EQ(jobs.at(reuse.from).state, JobState::succeeded);
    EXPECT_EQ(jobs.at(reuse.from).job.recipe, jobs.at(reuse.job).job.recipe);
    EXPECT_EQ(std::exchange(jobs.at(reuse.job).state, JobState::succeeded), JobState::queued);
  }

  Snapshot load() {
    Snapshot snapshot{.epoch = ++epoch};
    std::set<SweepId> listed;
    for (auto [id, row] : jobs) {
      const Sweep& sweep = sweeps.at(row.job.sweep);
      if (row.state == JobState::succeeded && row.job.recipe) {
        snapshot.features.push_back({{*row.job.recipe, *sweep.precision}, id});
      }
      if (row.state > JobState::running) {
        continue;
      }
      if (row.job.needs && jobs.at(*row.job.needs).state == JobState::succeeded) {
        row.job.needs.reset();
      }
      snapshot.jobs.push_back(row.job);
      if (listed.insert(sweep.id).second) {
        snapshot.sweeps.push_back(sweep);
      }
      if (row.state == JobState::running) {
        snapshot.running.push_back(*row.running);
      }
    }
    snapshot.workers = workers;
    return snapshot;
  }

  std::int64_t epoch = 0;
  std::map<SweepId, Sweep> sweeps;
  std::map<JobId, Row> jobs;
  std::vector<KnownWorker> workers;
};

// Stands for a worker's agent.
struct Machine {
  struct Process {
    std::vector<int> slots;
    bool is_wanted = true;
    std::optional<JobState> ended;
  };

  void follow(const Orders& orders, std::set<Attempt>& ever_started) {
    if (orders.incarnation != state.incarnation || orders.version <= state.version) {
      return;
    }
    state.version = orders.version;
    for (auto& [attempt, process] : processes) {
      process.is_wanted = std::ranges::count(orders.placements, attempt, &Placement::attempt) > 0;
    }
    for (const Placement& placement : orders.placements) {
      if (!processes.contains(placement.attempt)) {
        EXPECT_TRUE(ever_started.insert(placement.attempt).second) << "an attempt ran twice";
        for (const int slot : placement.slots) {
          EXPECT_FALSE(live_slots(false).contains(slot)) << "a slot was given out while in use";
        }
        processes[placement.attempt] = {placement.slots};
      }
    }
  }

  std::set<int> live_slots(bool only_unwanted) const {
    std::set<int> slots;
    for (const auto& [attempt, process] : processes) {
      if (!process.ended && !(only_unwanted && process.is_wanted)) {
        slots.insert(process.slots.begin(), process.slots.end());
      }
    }
    return slots;
  }

  Heartbeat state{.incarnation = 1};
  std::map<Attempt, Process> processes;
  Time frozen_until;
};

class Simulation {
 public:
  explicit Simulation(int seed) : random_(seed) {
    for (const Capacity capacity : {Capacity{Device::cpu, 2, 2, false, 4},
                                    {Device::cpu, 3, 3, false, 6},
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
    if (fault(8)) {
      submit();
    }
    if (fault(40)) {
      handle(SweepCancelled{{random_.below(std::ssize(records.sweeps) + 1)}});
    }
    if (fault(40)) {
      reload();
    }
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
    for (const auto& [id, row] : records.jobs) {
      EXPECT_EQ(cluster_->why_waiting(id).reason.empty(), row.state != JobState::queued);
    }
  }

  Records records;

 private:
  bool fault(int one_in) { return storm_ && random_.below(one_in) == 0; }
  void reload() { cluster_.emplace(records.load(), 5s, now_); }

  void handle(const Event& event, bool may_fail = true) {
    const Decision decision = cluster_->handle(event, now_);
    const bool fails = may_fail && !decision.changes.empty() && fault(20);
    if (!fails || random_.below(2) == 0) {
      for (const Change& change : decision.changes) {
        std::visit([&](const auto& held) { records.apply(held); }, change);
      }
    }
    if (fails) {
      reload();
      return;
    }
    for (const Message& message : decision.messages) {
      network_.emplace_back(
          [=, this] { machines_[message.worker.value].follow(message.orders, started_); });
    }
  }

  void submit() {
    const Sweep sweep{{std::ssize(records.sweeps)},
                      random_.below(2),
                      1 + random_.below(2),
                      random_.below(2) == 0 ? std::optional(Device::cpu) : std::nullopt};
    records.sweeps[sweep.id] = sweep;
    const JobId encode{std::ssize(records.jobs)};
    std::vector<Job> jobs{{encode, sweep.id, 0, {}, std::to_string(random_.below(6))}};
    for (int count = 1 + random_.below(4); count > 0; --count) {
      jobs.push_back({{jobs.back().id.value + 1}, sweep.id, 0, encode});
    }
    for (Job& job : jobs) {
      job.memory.mib = 1 + random_.below(3);
      records.jobs[job.id] = {job};
    }
    handle(SweepQueued{sweep, jobs});
  }

  void run(KnownWorker& worker, Machine& machine) {
    if (fault(60)) {
      machine = {.state = {.incarnation = ++worker.incarnation}};
      handle(WorkerJoined{worker}, /*may_fail=*/false);
    }
    if (fault(40)) {
      machine.frozen_until = now_ + 8s;
    }
    if (now_ < machine.frozen_until) {
      return;
    }
    const auto send = [&](const Event& event) {
      network_.emplace_back([=, this] { handle(event); });
    };
    for (auto& [attempt, process] : machine.processes) {
      if (!process.ended && random_.below(4) == 0) {
        process.ended = fault(8) ? JobState::failed : JobState::succeeded;
      }
      if (process.ended && process.is_wanted) {
        send(AttemptEnded{worker.id, attempt, *process.ended});
      }
    }
    std::erase_if(machine.processes,
                  [](const auto& entry) { return entry.second.ended && !entry.second.is_wanted; });
    machine.state.clearing = machine.live_slots(true);
    send(HeartbeatHeard{worker.id, machine.state});
  }

  Random random_;
  bool storm_ = false;
  Time now_;
  std::optional<Cluster> cluster_;
  std::vector<Machine> machines_;
  std::vector<std::function<void()>> network_;
  std::set<Attempt> started_;
};

TEST(Simulation, NoSlotOrResultIsDoubledAndEveryJobEnds) {
  int retried = 0;
  for (int seed = 0; seed < 40 && !HasFailure(); ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    Simulation simulation(seed);
    const auto is_open = [](const auto& entry) { return entry.second.state <= JobState::running; };
    for (int step = 0; step < 200; ++step) {
      simulation.step(/*storm=*/true);
    }
    for (int step = 0; step < 1000 && std::ranges::any_of(simulation.records.jobs, is_open);
         ++step) {
      simulation.step(/*storm=*/false);
    }
    EXPECT_TRUE(std::ranges::none_of(simulation.records.jobs, is_open));
    retried += std::ranges::count_if(
        simulation.records.jobs, [](const auto& entry) { return entry.second.job.attempts > 1; });
  }
  EXPECT_GT(retried, 100) << "the storm is too mild to show anything";
}

}  // namespace
}  // namespace emosweep
