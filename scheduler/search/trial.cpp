#include "scheduler/search/trial.h"

#include <algorithm>

namespace emosweep {
namespace {

std::optional<double> mean_of(const std::vector<Trial::Seed>& seeds, const auto& score_of) {
  double sum = 0;
  int count = 0;
  for (const Trial::Seed& seed : seeds) {
    if (const std::optional<double> score = score_of(seed)) {
      sum += *score;
      ++count;
    }
  }
  return count > 0 ? std::optional(sum / count) : std::nullopt;
}

}  // namespace

bool Trial::is_in(const std::string& variant) const {
  return std::ranges::contains(variants, variant);
}

bool Trial::has(JobState state) const {
  return std::ranges::contains(seeds, state, &Seed::state);
}

std::vector<JobId> Trial::open_jobs() const {
  std::vector<JobId> jobs;
  for (const Seed& seed : seeds) {
    if (seed.is_open()) {
      jobs.push_back(seed.job);
    }
  }
  return jobs;
}

std::optional<double> Trial::score() const {
  return mean_of(seeds, [](const Seed& seed) { return seed.score; });
}

std::size_t Trial::height() const {
  std::size_t most = 0;
  for (const Seed& seed : seeds) {
    most = std::max(most, seed.rungs.size());
  }
  return most;
}

std::optional<double> Trial::score_at(std::size_t rung) const {
  return mean_of(seeds, [&](const Seed& seed) {
    return rung < seed.rungs.size() ? seed.rungs[rung] : seed.score;
  });
}

}  // namespace emosweep
