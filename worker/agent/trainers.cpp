#include "worker/agent/trainers.h"

#include <condition_variable>
#include <fstream>
#include <mutex>
#include <thread>

#include <unistd.h>

#include "common/base/overloaded.h"
#include "worker/agent/standby.h"

namespace emosweep {
namespace {

using namespace std::chrono_literals;

// How many processes the kernel has killed for want of memory.
std::int64_t count_memory_kills() {
  std::ifstream counters("/proc/vmstat");
  std::int64_t count = 0;
  for (std::string name; counters >> name >> count;) {
    if (name == "oom_kill") {
      return count;
    }
  }
  return 0;
}

class Ranks {
 public:
  Ranks(RankJob job, const std::vector<int>& cards, const Supervision& supervision,
        Standby* standby)
      : supervision_(supervision), first_rank_(job.rank), spans_(job.meeting.has_value()) {
    for (const int card : cards) {
      job.card = card;
      std::unique_ptr<Child> child = standby != nullptr ? standby->take(card) : nullptr;
      children_.push_back(child ? std::move(child)
                                : std::make_unique<Child>(trainer_command(job.threads)));
      children_.back()->write(dump_json(job) + "\n");
      ++job.rank;
    }
    // Before they meet, another machine may be long at fetching its files.
    silence_ = spans_ ? -5 * supervision.patience.value_or(0s) : 0s;
  }

  std::optional<Outcome> wait(const std::stop_token& stop) {
    std::vector<std::jthread> watchers;
    watchers.reserve(children_.size());
    for (int index = 0; index < std::ssize(children_); ++index) {
      watchers.emplace_back(&Ranks::watch, this, index);
    }
    // Time is counted in ticks, so that a worker that was itself frozen does not blame its ranks.
    constexpr auto tick = 100ms;
    std::unique_lock lock(mutex_);
    while (!ended_.wait_for(lock, tick, [&] { return gone_ == children_.size(); })) {
      supervise(tick, stop);
    }
    if (failure_ && since_stop_) {
      return Failed{"it was asked to give way", Cause::yielded};
    }
    if (!failure_ && !outcome_ && first_rank_ == 0) {
      return Failed{"the trainer ended without a result", Cause::crash};
    }
    return failure_ ? *failure_ : outcome_;
  }

 private:
  void supervise(Seconds tick, const std::stop_token& stop) {
    const Seconds patience = supervision_.patience.value_or(Seconds::max());
    silence_ += tick;
    if (since_stop_) {
      *since_stop_ += tick;
    }
    if (stop.stop_requested() || (since_stop_ && *since_stop_ > patience)) {
      fail({"it was stopped", Cause::yielded});
    } else if (silence_ > patience) {
      fail({fmt::format("the trainer showed no sign of life for {:.0f} s", patience.count()),
            spans_ ? Cause::link : Cause::crash});
    } else if (const Order order = supervision_.next_order();
               order != Order::none && !since_stop_) {
      since_stop_ = order == Order::stop ? std::optional(0s) : std::nullopt;
      for (const auto& child : children_) {
        child->write(fmt::format("{}\n", name_of(order)));
      }
    }
  }

  void watch(int index) {
    const int rank = first_rank_ + index;
    const std::string prefix = rank == 0 ? "" : fmt::format("rank {}: ", rank);
    std::optional<Failed> complaint;
    const auto on_event = [&](std::string_view line) {
      const std::scoped_lock lock(mutex_);
      silence_ = 0s;
      const Overloaded take{
          [&](const Progressed& event) { rank == 0 ? supervision_.on_progress(event) : void(); },
          [&](const Platform& event) { supervision_.on_platform(event); },
          [&](const Measured& event) { supervision_.on_point(event); },
          [&](const Checkpointed& event) { supervision_.on_checkpoint(event); },
          [&](const Failed& event) {
            outcome_ = *(complaint = {prefix + event.reason, event.cause});
          },
          [&](const auto& event) { outcome_ = event; }};
      const auto news = parse_json(line).get<TrainerEvent>();
      supervision_.on_event(news);
      std::visit(take, news);
    };
    const auto on_log = [&](std::string_view line) {
      const std::scoped_lock lock(mutex_);
      supervision_.on_line(prefix + std::string(line));
    };
    try {
      const Exit exit = children_[index]->wait(on_event, on_log);
      finish(exit.succeeded() ? std::nullopt
                              : std::optional(complaint.value_or(explain(exit, prefix))));
    } catch (const std::exception& error) {
      finish(Failed{fmt::format("{}cannot follow the trainer: {}", prefix, error.what()),
                    Cause::crash});
    }
  }

  Failed explain(const Exit& exit, const std::string& prefix) const {
    if (exit.signal() == SIGKILL && count_memory_kills() > memory_kills_) {
      return {prefix + "the kernel killed it for want of memory", Cause::memory};
    }
    return {fmt::format("{}the trainer {}", prefix, exit.describe()), Cause::crash};
  }

  void finish(const std::optional<Failed>& failure) {
    std::unique_lock lock(mutex_);
    if (failure && failure->cause == Cause::link) {
      // It follows from another rank's death, as a rule, whose cause should be heard first.
      if (!ended_.wait_for(lock, 2s, [&] { return failure_.has_value(); })) {
        fail({failure->reason, spans_ ? Cause::link : Cause::crash});
      }
    } else if (failure) {
      fail(*failure);
    }
    ++gone_;
    ended_.notify_all();
  }

  // The first failure is the cause. The other ranks would wait for the one that failed for ever.
  void fail(const Failed& failure) {
    failure_ = failure_.value_or(failure);
    for (const auto& child : children_) {
      child->signal(SIGKILL);
    }
  }

  const Supervision& supervision_;
  int first_rank_;
  bool spans_;
  std::int64_t memory_kills_ = count_memory_kills();
  std::vector<std::unique_ptr<Child>> children_;

  std::mutex mutex_;
  std::condition_variable ended_;
  std::size_t gone_ = 0;
  Seconds silence_{};
  std::optional<Seconds> since_stop_;
  std::optional<Outcome> outcome_;
  std::optional<Failed> failure_;
};

}  // namespace

Hardware ask_for_hardware() {
  const auto [exit, answer, log] = run_to_end(trainer_command(1, {"--probe"}));
  if (!exit.succeeded()) {
    throw Error("emosweep-trainer {}\n{}", exit.describe(), log);
  }
  return parse_json(answer);
}

std::optional<std::string> check_gpu_kernels() {
  Command command = trainer_command(1, {"--check-gpus"});
  command.prepare = [] {
    alarm(120);
    return true;
  };
  std::string why;
  const Exit exit =
      Child(command).wait([](std::string_view) {}, [&](std::string_view line) { why = line; });
  if (exit.succeeded()) {
    return std::nullopt;
  }
  return fmt::format(
      "our GPU kernels failed their check against the CPU, so jobs use libtorch's slower ones: {}",
      exit.signal() == SIGALRM            ? "it did not end in two minutes"
      : exit.signal() != 0 || why.empty() ? "the trainer " + exit.describe()
                                          : why);
}

std::optional<Outcome> run_trainers(RankJob job, const std::vector<int>& cards,
                                    const Supervision& supervision, const std::stop_token& stop,
                                    Standby* standby) {
  return Ranks(std::move(job), cards, supervision, standby).wait(stop);
}

}  // namespace emosweep
