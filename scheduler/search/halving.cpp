#include "scheduler/search/halving.h"

#include <algorithm>
#include <map>
#include <utility>

namespace emosweep {
namespace {

bool is_alive(const Trial& trial) {
  return !trial.has(JobState::pruned) && (trial.score() || !trial.open_jobs().empty());
}

// One variant's configs at one rung.
struct Standings {
  std::vector<double> scores;  // The best first.
  int alive = 0;

  std::ptrdiff_t place_of(double score) const {
    return 1 + (std::ranges::lower_bound(scores, score, std::greater()) - scores.begin());
  }
};

class Judge {
 public:
  Judge(std::span<const Trial> trials, const Halving& halving) : halving_(halving) {
    for (const Trial& trial : trials) {
      for_each_standings(trial, [&](Standings& standings, double score) {
        standings.scores.push_back(score);
        standings.alive += is_alive(trial) ? 1 : 0;
      });
    }
    for (auto& [where, standings] : standings_) {
      std::ranges::sort(standings.scores, std::greater());
    }
  }

  // Why it is pruned, if it is.
  std::optional<std::string> judge(const Trial& trial) {
    const std::size_t rung = trial.height() - 1;
    std::string reason;
    for (const std::string& variant : trial.variants) {
      const Standings& standings = standings_.at({variant, rung});
      const std::ptrdiff_t place = standings.place_of(*trial.score_at(rung));
      const std::ptrdiff_t count = std::ssize(standings.scores);
      if (standings.alive == 1 || place <= std::max(1.0, count / halving_.eta)) {
        return std::nullopt;
      }
      reason = fmt::format("at epoch {} its config was in place {} of {}", halving_.rungs[rung],
                           place, count);
    }
    for_each_standings(trial, [](Standings& standings, double /*score*/) { --standings.alive; });
    return reason;
  }

 private:
  void for_each_standings(const Trial& trial, const auto& visit) {
    for (std::size_t rung = 0; rung < halving_.rungs.size(); ++rung) {
      const std::optional<double> score = trial.score_at(rung);
      if (!score) {
        return;
      }
      for (const std::string& variant : trial.variants) {
        visit(standings_[{variant, rung}], *score);
      }
    }
  }

  const Halving& halving_;
  std::map<std::pair<std::string, std::size_t>, Standings> standings_;
};

}  // namespace

std::vector<JobsStopped> prune(std::span<const Trial> trials, const Halving& halving) {
  std::vector<JobsStopped> stops;
  std::vector<const Trial*> due;
  for (const Trial& trial : trials) {
    if (trial.open_jobs().empty()) {
      continue;
    }
    if (trial.has(JobState::pruned)) {
      stops.push_back({trial.open_jobs(), JobState::pruned, "its config had been pruned"});
    } else if (trial.height() > 0 && !trial.score()) {
      due.push_back(&trial);
    }
  }
  // The worst first, so that the one that is spared for being the last is the best.
  std::ranges::stable_sort(due, {}, [](const Trial* trial) {
    return std::pair(trial->height(), *trial->score_at(trial->height() - 1));
  });
  for (Judge judge(trials, halving); const Trial* trial : due) {
    if (auto reason = judge.judge(*trial)) {
      stops.push_back({trial->open_jobs(), JobState::pruned, std::move(*reason)});
    }
  }
  return stops;
}

}  // namespace emosweep
