#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "common/base/file.h"
#include "common/files/encoder.h"
#include "common/job/dataset.h"
#include "common/job/events.h"
#include "common/spec/plan.h"

namespace emosweep::cli {

// Runs a sweep file's jobs on all of this machine, with the trainer that workers use. Their logs go
// to standard error.
class LocalRun {
 public:
  // Plans the file. Throws InputError, also if the machine cannot give it what it asks for.
  LocalRun(const SweepFile& file, const std::optional<Dataset>& dataset, std::stop_token stop);

  const Plan& plan() const { return plan_; }

  // Makes the features that `run` then uses. RoBERTa's are cached under XDG_CACHE_HOME.
  void encode(const Config& config);

  // Throws Error unless the job succeeds.
  Succeeded run(const Task& task, const std::filesystem::path& output) const;

 private:
  std::stop_token stop_;
  ScratchFolder folder_;
  std::map<std::string, HubEncoder> encoders_;
  Plan plan_;
  RankJob job_;
  std::vector<int> cards_;
};

}  // namespace emosweep::cli
