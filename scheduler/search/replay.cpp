#include "scheduler/search/replay.h"

#include <algorithm>
#include <limits>

#include "common/base/random.h"
#include "scheduler/search/halving.h"

namespace emosweep {
namespace {

struct Run {
  Trial::Seed* seed;
  const std::vector<double>* curve;
  int epoch = 0;
  double best = std::numeric_limits<double>::lowest();

  // Returns whether that has brought it to a rung.
  bool train_an_epoch(const Halving& halving) {
    best = std::max(best, curve->at(epoch++));
    if (epoch == std::ssize(*curve)) {
      seed->state = JobState::succeeded;
      seed->score = best;
    }
    const bool is_at_rung = std::ranges::contains(halving.rungs, epoch);
    if (is_at_rung) {
      seed->rungs.push_back(best);
    }
    return is_at_rung;
  }
};

struct Replay {
  double score = 0;
  std::int64_t epochs = 0;
};

Replay replay(std::span<const Curves> configs, const Halving& halving, int slots) {
  std::vector<Trial> trials;
  std::vector<Run> runs;  // By the jobs' ids.
  for (const Curves& curves : configs) {
    Trial& trial = trials.emplace_back(Trial{{"only"}, std::vector<Trial::Seed>(curves.size())});
    for (std::size_t index = 0; index < curves.size(); ++index) {
      trial.seeds[index].job = {std::ssize(runs)};
      runs.push_back({&trial.seeds[index], &curves[index]});
    }
  }

  Replay result{.score = std::numeric_limits<double>::lowest()};
  for (std::int64_t before = -1; std::exchange(before, result.epochs) < result.epochs;) {
    bool has_news = false;
    for (Run& run : runs) {
      if (run.seed->is_open() && result.epochs < before + slots) {
        has_news = run.train_an_epoch(halving) || has_news;
        ++result.epochs;
      }
    }
    for (const JobsStopped& stop : has_news ? prune(trials, halving) : std::vector<JobsStopped>()) {
      for (const JobId job : stop.jobs) {
        runs[job.value].seed->state = stop.state;
      }
    }
  }
  for (const Trial& trial : trials) {
    result.score = std::max(result.score, trial.score().value_or(result.score));
  }
  return result;
}

}  // namespace

Savings replay_in_many_orders(std::vector<Curves> configs, const Halving& halving, int slots,
                              int orders) {
  const Replay whole = replay(configs, {}, slots);
  Savings savings;
  std::vector<double> shortfalls;
  for (Random random(0); std::ssize(shortfalls) < orders;) {
    random.shuffle(configs);
    const Replay pruned = replay(configs, halving, slots);
    shortfalls.push_back(whole.score - pruned.score);
    savings.mean_shortfall += shortfalls.back() / orders;
    savings.share_of_epochs += 1.0 * pruned.epochs / whole.epochs / orders;
  }
  std::ranges::sort(shortfalls);
  savings.median_shortfall = shortfalls[orders / 2];
  savings.ninetieth_shortfall = shortfalls[orders * 9 / 10];
  return savings;
}

}  // namespace emosweep
