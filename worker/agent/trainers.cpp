#include "worker/agent/trainers.h"

#include <deque>
#include <mutex>
#include <optional>
#include <thread>

#include "common/base/file.h"
#include "common/base/overloaded.h"
#include "common/process/child.h"

namespace emosweep {
namespace {

constexpr std::string_view trainer = "emosweep-trainer";

class Ranks {
 public:
  Ranks(RankJob job, const std::vector<int>& cards, const TrainerListener& listener)
      : listener_(listener) {
    const Command command{.program = sibling_program(trainer),
                          .environment = {{"OMP_NUM_THREADS", std::to_string(job.threads)}}};
    job.ranks = std::ssize(cards);
    for (job.rank = 0; job.rank < job.ranks; ++job.rank) {
      job.card = cards[job.rank];
      children_.emplace_back(command).write(dump_json(job) + "\n");
    }
  }

  Outcome wait(const std::stop_token& stop) {
    const std::stop_callback on_stop(stop, [this] { fail("it was stopped"); });
    std::vector<std::jthread> watchers;
    watchers.reserve(children_.size());
    for (int rank = 0; rank < std::ssize(children_); ++rank) {
      watchers.emplace_back(&Ranks::watch, this, rank);
    }
    watchers.clear();
    const std::scoped_lock lock(mutex_);
    return failure_ ? *failure_ : outcome_;
  }

 private:
  void watch(int rank) {
    const std::string prefix = rank == 0 ? "" : fmt::format("rank {}: ", rank);
    std::optional<std::string> complaint;
    const auto on_event = [&](std::string_view line) {
      const std::scoped_lock lock(mutex_);
      std::visit(Overloaded{[&](const Progressed& event) { listener_.on_progress(event); },
                            [&](const Measured& event) { listener_.on_point(event); },
                            [&](const Failed& event) { complaint = prefix + event.reason; },
                            [&](const auto& event) { outcome_ = event; }},
                 parse_json(line).get<TrainerEvent>());
    };
    const auto on_log = [&](std::string_view line) {
      const std::scoped_lock lock(mutex_);
      listener_.on_line(prefix + std::string(line));
    };
    try {
      if (const Exit exit = children_[rank].wait(on_event, on_log); !exit.succeeded()) {
        fail(complaint.value_or(fmt::format("{}the trainer {}", prefix, exit.describe())));
      }
    } catch (const std::exception& error) {
      fail(fmt::format("{}cannot follow the trainer: {}", prefix, error.what()));
    }
  }

  // The first failure is the cause. The other ranks would wait for the one that failed for ever.
  void fail(const std::string& reason) {
    const std::scoped_lock lock(mutex_);
    failure_ = failure_.value_or(Failed{reason});
    for (Child& child : children_) {
      child.signal(SIGKILL);
    }
  }

  const TrainerListener& listener_;
  std::deque<Child> children_;
  std::mutex mutex_;
  Outcome outcome_ = Failed{"the trainer ended without a result"};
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

Outcome run_trainers(RankJob job, const std::vector<int>& cards, const TrainerListener& listener,
                     const std::stop_token& stop) {
  return Ranks(std::move(job), cards, listener).wait(stop);
}

}  // namespace emosweep
