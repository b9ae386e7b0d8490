#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/job/hardware.h"
#include "common/spec/parameters.h"
#include "common/spec/setting.h"

namespace emosweep {

inline constexpr std::size_t max_sweep_file_bytes = 1 << 20;

struct Variant {
  std::string name;
  const ModelSpec* model;
  Settings preset;
  Settings overrides;
};

// A sweep file, checked as far as it can be without knowing its dataset and its encoders.
struct SweepFile {
  Field document;  // With the command line's assignments in it.
  std::string name;
  std::string project = "default";
  Settings fixed;
  std::vector<Parameter> parameters;
  std::vector<Variant> variants;
  std::vector<std::int64_t> seeds;
  std::optional<std::int64_t> run_cap;
  int ranks = 1;
  std::optional<Device> device;
  int priority = 0;
  std::optional<int> max_parallel;
  bool keeps_all_weights = false;
  std::map<std::string, Field, std::less<>> mentions;  // Where each setting was last given.
  std::vector<std::string> warnings;
};

// `file` is for messages and for the sweep's default name. An assignment is `KEY=VALUE`, for a key
// of the file or for a setting, which is then no longer searched. Throws InputError.
SweepFile read_sweep_file(const std::string& text, const std::string& file,
                          const std::vector<std::string>& assignments = {});

}  // namespace emosweep
