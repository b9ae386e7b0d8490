#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/job/hardware.h"
#include "common/spec/parameters.h"
#include "common/spec/search.h"
#include "common/spec/setting.h"

namespace emosweep {

inline constexpr std::size_t max_sweep_file_bytes = 1 << 20;

using Mentions = std::map<std::string, Field, std::less<>>;  // Where each setting was last given.

struct Variant {
  std::string name;
  const ModelSpec* model;
  Settings preset;
  Settings overrides;
  Mentions mentions;  // Of those.
};

// A sweep file, checked as far as it can be without knowing its dataset and its encoders.
struct SweepFile {
  Field document;  // With the command line's assignments in it.
  std::string name;
  std::string project = "default";
  Settings fixed;
  std::vector<Parameter> parameters;
  std::vector<Variant> variants;
  std::vector<std::int64_t> seeds;  // Each once.
  Search search;
  int ranks = 1;
  std::optional<Device> device;
  int priority = 0;
  std::optional<int> max_parallel;
  bool keeps_all_weights = false;
  bool reuses = true;
  Mentions mentions;                             // Outside its variants.
  std::map<std::string, Field> pinned_encoders;  // Their revisions.
  std::vector<std::string> warnings;

  // Where the first of these settings that the file has was given, for that variant or for any, or
  // else the whole file.
  const Field& mention(const std::vector<std::string_view>& settings,
                       const Variant* variant = nullptr) const;

  // Each throws InputError if the file pins another.
  void check_dataset(const std::string& digest) const;
  void check_encoder(const std::string& encoder, const std::string& revision) const;
};

// `file` is for messages and for the sweep's default name. An assignment is `KEY=VALUE`, for a key
// of the file or for a setting, which is then no longer searched. Throws InputError.
SweepFile read_sweep_file(const std::string& text, const std::string& file,
                          const std::vector<std::string>& assignments = {});

// The same, from a document whose top-level keys have been checked.
SweepFile read_sweep_file(const Field& document, const std::string& default_name);

}  // namespace emosweep
