#include "scheduler/report/standings.h"

#include <algorithm>
#include <numeric>
#include <set>
#include <tuple>

namespace emosweep {

Standings::Standings(const TrainJobs& jobs, Objective objective)
    : objective_(std::move(objective)) {
  std::vector<std::size_t> order(jobs.ids.size());
  std::ranges::iota(order, 0);
  // Of a seed's runs, the one that counts comes last.
  std::ranges::sort(order, {}, [&](std::size_t row) {
    return std::tuple(jobs.configs[row], jobs.seeds[row], jobs.states[row] == "succeeded",
                      jobs.ids[row]);
  });
  std::vector<std::size_t> rows;
  for (const std::size_t row : order) {
    if (!rows.empty() && jobs.configs[rows.back()] != jobs.configs[row]) {
      add_config(jobs, rows);
      rows.clear();
    } else if (!rows.empty() && jobs.seeds[rows.back()] == jobs.seeds[row]) {
      rows.pop_back();
    }
    rows.push_back(row);
  }
  if (!rows.empty()) {
    add_config(jobs, rows);
  }
}

void Standings::add_config(const TrainJobs& jobs, const std::vector<std::size_t>& rows) {
  const std::size_t index = configs_.size();
  Standing& config = configs_.emplace_back();
  std::pair<bool, double> best;
  double sum = 0;
  for (const std::size_t row : rows) {
    const std::optional<double> score = jobs.scores[row];
    const std::string state =
        jobs.states[row] == "succeeded" && !score ? unscored : jobs.states[row];
    config.jobs.push_back(jobs.ids[row]);
    config.is_pruned |= state == "pruned";
    config.is_open |= state == "queued" || state == "running" || state == "failed";
    if (score) {
      sum += *score;
      config.finished.push_back(jobs.ids[row]);
      const std::pair merit(jobs.with_weights.contains(jobs.ids[row]), objective_.sign() * *score);
      if (config.finished.size() == 1 || merit > best) {
        best = merit;
        config.best_job = jobs.ids[row];
      }
    }
    ++counts_[state];
    for (const std::string& variant : jobs.variants[row]) {
      Entry& entry = variants_[variant];
      ++entry.counts[state];
      if (entry.configs.empty() || entry.configs.back() != index) {
        entry.configs.push_back(index);
      }
    }
  }
  config.mean = sum / std::max<std::size_t>(1, config.finished.size());
}

const Standings::Entry& Standings::entry(const std::string& variant) const {
  static const Entry none;
  const auto found = variants_.find(variant);
  return found == variants_.end() ? none : found->second;
}

const Standing* Standings::best_among(const Entry& entry, bool counts_open) const {
  const auto beats = [&](const Standing& one, const Standing& other) {
    if (one.finished.size() != other.finished.size()) {
      return one.finished.size() > other.finished.size();
    }
    return one.mean == other.mean ? one.jobs.front() < other.jobs.front()
                                  : objective_.prefers(one.mean, other.mean);
  };
  const Standing* best = nullptr;
  for (const std::size_t index : entry.configs) {
    const Standing& config = configs_[index];
    if (config.competes() && (counts_open || !config.is_open) &&
        (best == nullptr || beats(config, *best))) {
      best = &config;
    }
  }
  return best;
}

const Standing* Standings::best_of(const std::string& variant) const {
  return best_among(entry(variant), true);
}

bool Standings::has_challenger(const std::string& variant) const {
  const Standing* best = best_of(variant);
  return std::ranges::any_of(entry(variant).configs, [&](std::size_t index) {
    return configs_[index].competes() && objective_.prefers(configs_[index].mean, best->mean);
  });
}

std::vector<const Standing*> Standings::sample_of(const std::string& variant,
                                                  std::size_t most) const {
  std::vector<const Standing*> sample;
  for (const bool competes : {true, false}) {
    for (const std::size_t index : entry(variant).configs) {
      if (configs_[index].competes() == competes && sample.size() < most) {
        sample.push_back(&configs_[index]);
      }
    }
  }
  return sample;
}

std::vector<JobId> Standings::beaten_jobs() const {
  // An open config may yet be pruned or fall behind, so it displaces no other.
  std::set<const Standing*> winners;
  for (const auto& [variant, entry] : variants_) {
    winners.insert(best_among(entry, false));
  }
  std::vector<JobId> beaten;
  for (const Standing& config : configs_) {
    const bool may_win = config.competes() && (config.is_open || winners.contains(&config));
    for (const JobId job : config.finished) {
      if (!may_win || job != config.best_job) {
        beaten.push_back(job);
      }
    }
  }
  return beaten;
}

}  // namespace emosweep
