#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/files/digest.h"
#include "scheduler/core/events.h"
#include "scheduler/search/strategy.h"

// What has passed every check, and has all of its files in the store.

namespace emosweep {

struct NewJobs {
  struct Encoding {
    Digest digest;
    Settings settings;
    Files inputs;
    MemoryNeed memory;
  };

  struct Config {
    Digest digest;
    std::string model;
    Settings settings;
    std::vector<std::string> variants;
    Files inputs;
    MemoryNeed memory;
    std::optional<Digest> encoding;
  };

  struct Training {
    std::size_t config;  // An index.
    std::int64_t seed;
  };

  std::vector<Encoding> encodings;
  // One that the sweep has already may have no more trainings, and only gain a variant.
  std::vector<Config> configs;
  std::vector<Training> trainings;  // In the order in which they are to run.
};

// What a sweep's file says that `extend` can change.
struct Edition {
  std::string file;
  Json definition;
  std::vector<std::string> variants;
  std::map<std::string, std::string> encoders;  // Revisions by name.
  std::vector<std::string> warnings;
  std::optional<Strategy> strategy;
};

struct NewSweep {
  std::string name;
  std::string project;
  std::string dataset;
  Digest dataset_digest;
  Objective objective;
  Method method = Method::grid;
  bool keeps_all_weights = false;
  bool reuses = true;
  std::int64_t upcoming = 0;
  std::optional<std::string> idempotency_key;
  Sweep scheduling;  // But for its id.
  Edition edition;
  NewJobs jobs;
};

// By `extend`, or by the sweep's search.
struct Amendment {
  SweepId sweep;
  int version = 0;  // Of the sweep, when what this was worked out from was read.
  std::optional<Edition> edition;
  std::int64_t upcoming = 0;
  std::optional<std::string> ending;
  NewJobs jobs;
  std::vector<JobsStopped> stops;
};

}  // namespace emosweep
