#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "common/job/task.h"

namespace emosweep {

// A sweep's train jobs in any order, by column, which is far quicker to fetch than by row. It holds
// no test score, so none can have a part in a choice.
struct TrainJobs {
  std::vector<JobId> ids;
  std::vector<std::int64_t> configs;  // The same for a config's seeds, and otherwise as if random.
  std::vector<std::int64_t> seeds;
  std::vector<std::vector<std::string>> variants;
  std::vector<std::string> states;
  std::vector<std::optional<double>> scores;  // The objective's, of a job that has a result.
  std::set<JobId> with_weights;
};
EMOSWEEP_JSON(TrainJobs, ids, configs, seeds, variants, states, scores, with_weights)

// A config, as far as it has got.
struct Standing {
  std::vector<JobId> jobs;      // By seed.
  std::vector<JobId> finished;  // Those that have a score.
  double mean = 0;              // Of their validation scores.
  JobId best_job;               // Of those that have their weights, if any has.
  bool is_pruned = false;
  bool is_open = false;  // One of its jobs may yet succeed.

  bool competes() const { return !finished.empty() && !is_pruned; }
};

// How many jobs are in each state.
using StateCounts = std::map<std::string, int>;

// Which config is each variant's best. Reports, exports and clean-up all go by it.
class Standings {
 public:
  // Of logged runs with one config and seed, the last that succeeded counts, or else the last.
  Standings(const TrainJobs& jobs, Objective objective);

  // The config with the best mean among those with the most seeds done, so that none wins because
  // its bad seeds diverged; in a tie, the earlier. Never a pruned one. Null if there is none.
  const Standing* best_of(const std::string& variant) const;

  // Whether a config that lacks some of the best one's seeds has a better mean.
  bool has_challenger(const std::string& variant) const;

  // As if drawn at random, but always the same, and those that compete first.
  std::vector<const Standing*> sample_of(const std::string& variant, std::size_t most) const;

  StateCounts counts_of(const std::string& variant) const { return entry(variant).counts; }
  const StateCounts& counts() const { return counts_; }

  // The finished jobs that are no variant's best, nor can become one, whatever open configs score.
  std::vector<JobId> beaten_jobs() const;

 private:
  struct Entry {
    std::vector<std::size_t> configs;
    StateCounts counts;
  };

  void add_config(const TrainJobs& jobs, const std::vector<std::size_t>& rows);
  const Entry& entry(const std::string& variant) const;
  const Standing* best_among(const Entry& entry, bool counts_open) const;

  Objective objective_;
  std::vector<Standing> configs_;
  std::map<std::string, Entry> variants_;
  StateCounts counts_;
};

// The state under which a job that succeeded without the scores that a report needs is counted.
inline constexpr auto unscored = "logged without the metric";

}  // namespace emosweep
