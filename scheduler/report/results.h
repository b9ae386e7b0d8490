#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/job/events.h"
#include "scheduler/report/standings.h"

// What a report is made from. sql/queries/comparisons.sql has a statement for each struct.

namespace emosweep {

struct SweepFacts {
  SweepId id;
  std::string name;
  std::optional<std::string> dataset;  // Logged runs need not name one.
  std::string data;                    // The same for sweeps on the same data.
  Json description = Json::object();   // Of the dataset.
  Objective objective;
  std::vector<std::string> variants;
  std::optional<std::string> device;
  std::optional<std::string> precision;
  int ranks = 1;
  int upcoming = 0;
  std::optional<std::string> ending;
  std::vector<std::string> encoding_warnings;

  // The objective's, without its split.
  std::string metric() const { return objective.metric.substr(objective.metric.find('.') + 1); }
};
EMOSWEEP_JSON(SweepFacts, id, name, dataset, data, description, objective, variants, device,
              precision, ranks, upcoming, ending, encoding_warnings)

struct ConfigFacts {
  JobId job;  // Its first.
  std::string digest;
  std::string model;
  Settings settings;
};
EMOSWEEP_JSON(ConfigFacts, job, digest, model, settings)

struct SeedResult {
  JobId job;
  JobId origin;  // The job that did the training, which is another if its result was reused.
  std::int64_t seed = 0;
  std::string state;
  Metrics metrics;
  std::vector<std::string> warnings;
  Json analysis;            // Of the test split, if it was asked for and the job has one.
  Metrics encoder_metrics;  // Of the fine-tuning that made its features, if there was any.
};
EMOSWEEP_JSON(SeedResult, job, origin, seed, state, metrics, warnings, analysis, encoder_metrics)

// By the jobs that are alike in the first three. A reused job's time is that of its origin.
struct TimeSpent {
  JobKind kind = JobKind::train;
  std::string state;
  bool is_reused = false;
  int jobs = 0;
  double seconds = 0;
};
EMOSWEEP_JSON(TimeSpent, kind, state, is_reused, jobs, seconds)

// The objective at an epoch that pruned configs reached too, so that all can be compared.
struct EarlyScores {
  int epoch = 0;
  std::map<JobId, double> by_job;
};
EMOSWEEP_JSON(EarlyScores, epoch, by_job)

// Only the standings cover every job, so that a large sweep's report stays quick.
struct SweepResults {
  SweepFacts facts;
  Standings standings;
  std::map<JobId, ConfigFacts> configs;  // Those of `described_configs`.
  std::map<JobId, SeedResult> seeds;     // Those of `reported_jobs`.
  std::vector<TimeSpent> time;
  std::optional<EarlyScores> early;  // Of `described_configs`, if any was pruned.

  // A variant's configs, up to its share of a thousand.
  std::vector<const Standing*> sample_of(const std::string& variant) const;
  const ConfigFacts& describe(const Standing& config) const {
    return configs.at(config.jobs.front());
  }

  // The first jobs of each variant's sample and best config.
  std::vector<JobId> described_configs() const;
  // The jobs of each variant's best config.
  std::vector<JobId> reported_jobs() const;

  // The settings in which a variant's configs differ.
  std::vector<std::string> searched_in(const std::string& variant) const;
};

}  // namespace emosweep
