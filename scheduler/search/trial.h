#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/job/settings.h"
#include "scheduler/core/events.h"

namespace emosweep {

// A config, and how its jobs stand. Scores are the objective's, on the validation split, and are
// negated where lower is better: here higher always is.
struct Trial {
  struct Seed {
    JobId job;
    std::int64_t number = 0;
    JobState state = JobState::queued;
    bool is_waiting = false;      // It has never begun, and some worker could run it.
    std::optional<double> score;  // Once it has succeeded.
    std::vector<double> rungs;    // For each rung that it has reached, its best score until then.

    bool is_open() const { return state <= JobState::running; }
  };

  std::vector<std::string> variants;
  std::vector<Seed> seeds;
  std::string model;
  Settings settings;

  bool is_in(const std::string& variant) const;
  bool has(JobState state) const;
  std::vector<JobId> open_jobs() const;

  // The mean of the seeds that have succeeded.
  std::optional<double> score() const;

  // How many rungs its furthest seed has reached.
  std::size_t height() const;

  // The mean of the seeds that have reached the rung, or have succeeded short of it.
  std::optional<double> score_at(std::size_t rung) const;
};

}  // namespace emosweep
