#include "worker/agent/trainers.h"

#include <condition_variable>
#include <deque>
#include <fstream>
#include <mutex>
#include <thread>

#include "common/base/file.h"
#include "common/base/overloaded.h"
#include "common/process/child.h"

namespace emosweep {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view trainer = "emosweep-trainer";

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
  Ranks(RankJob job, const std::vector<int>& cards, const Supervision& supervision)
      : supervision_(supervision), first_rank_(job.rank), spans_(job.meeting.has_value()) {
    const Command command{.program = sibling_program(trainer),
                          .environment = {{"OMP_NUM_THREADS", std::to_string(job.threads)}}};
    for (const int card : cards) {
      job.card = card;
      children_.emplace_back(command).write(dump_json(job) + "\n");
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
      for (Child& child : children_) {
        child.write(fmt::format("{}\n", name_of(order)));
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
      std::visit(take, parse_json(line).get<TrainerEvent>());
    };
    const auto on_log = [&](std::string_view line) {
      const std::scoped_lock lock(mutex_);
      supervision_.on_line(prefix + std::string(line));
    };
    try {
      const Exit exit = children_[index].wait(on_event, on_log);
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
    for (Child& child : children_) {
      child.signal(SIGKILL);
    }
  }

  const Supervision& supervision_;
  int first_rank_;
  bool spans_;
  std::int64_t memory_kills_ = count_memory_kills();
  std::deque<Child> children_;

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
  std::string answer;
  std::string log;
  const Exit exit = Child({sibling_program(trainer), {"--probe"}})
                        .wait([&](std::string_view line) { answer = line; },
                              [&](std::string_view line) { log.append("\n").append(line); });
  if (!exit.succeeded()) {
    throw Error("{} {}{}", trainer, exit.describe(), log);
  }
  return parse_json(answer);
}

std::optional<Outcome> run_trainers(RankJob job, const std::vector<int>& cards,
                                    const Supervision& supervision, const std::stop_token& stop) {
  return Ranks(std::move(job), cards, supervision).wait(stop);
}

}  // namespace emosweep
