#include "scheduler/report/results.h"

#include <algorithm>
#include <set>

namespace emosweep {

std::vector<const Standing*> SweepResults::sample_of(const std::string& variant) const {
  constexpr std::size_t of_a_sweep = 1000;
  constexpr std::size_t fewest = 8;
  return standings.sample_of(variant, std::max(fewest, of_a_sweep / facts.variants.size()));
}

std::vector<JobId> SweepResults::described_configs() const {
  std::set<JobId> jobs;
  for (const std::string& variant : facts.variants) {
    for (const Standing* config : sample_of(variant)) {
      jobs.insert(config->jobs.front());
    }
    if (const Standing* best = standings.best_of(variant)) {
      jobs.insert(best->jobs.front());
    }
  }
  return {jobs.begin(), jobs.end()};
}

std::vector<JobId> SweepResults::reported_jobs() const {
  std::set<JobId> jobs;
  for (const std::string& variant : facts.variants) {
    if (const Standing* best = standings.best_of(variant)) {
      jobs.insert(best->jobs.begin(), best->jobs.end());
    }
  }
  return {jobs.begin(), jobs.end()};
}

std::vector<std::string> SweepResults::searched_in(const std::string& variant) const {
  std::map<std::string_view, const SettingValue*> first_seen;
  std::set<std::string> names;
  for (const Standing* config : sample_of(variant)) {
    for (const auto& [name, value] : describe(*config).settings.values) {
      if (*first_seen.try_emplace(name, &value).first->second != value) {
        names.insert(name);
      }
    }
  }
  return {names.begin(), names.end()};
}

}  // namespace emosweep
