#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/files/digest.h"
#include "common/job/memory.h"
#include "common/job/task.h"

namespace emosweep {

// A sweep that has passed every check, with all of its files in the store.
struct NewSweep {
  struct Row {
    std::string name;
    std::string project;
    std::string dataset;
    Digest dataset_digest;
    Json definition;
    Objective objective;
    std::vector<std::string> variants;
    std::map<std::string, std::string> encoders;  // Revisions by name.
    std::vector<std::string> warnings;
    int priority = 0;
    int ranks = 1;
    std::optional<Device> device;
    std::optional<Precision> precision;
    UserId owner;
    std::optional<int> max_parallel;
    bool keeps_all_weights = false;
    std::optional<std::string> idempotency_key;
  };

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

  Row row;
  std::vector<Encoding> encodings;
  std::vector<Config> configs;
  std::vector<std::int64_t> seeds;
};

}  // namespace emosweep
