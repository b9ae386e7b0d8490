#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "common/spec/plan.h"
#include "scheduler/api/named_encoder.h"

namespace emosweep {

// Takes a sweep file to the jobs that are stored, for a new sweep or for one that has `trials`.
class Planner {
 public:
  // `revisions` are those of the encoders that the sweep has used so far. The trials must outlive
  // it. Throws InputError.
  Planner(const Services& services, SweepFile file, const Json& dataset,
          std::span<const Trial> trials = {}, std::map<std::string, std::string> revisions = {});
  Planner(const Planner&) = delete;
  Planner& operator=(const Planner&) = delete;
  ~Planner() = default;

  const SweepFile& file() const { return file_; }
  const PlanContext& context() const { return context_; }

  // `known` are the trials' configs.
  Plan plan(std::vector<Config> known = {});
  Edition edition(const Plan& plan) const;

  // The next two take the trials' configs first, and then any new ones.

  // The jobs that the sweep lacks, or that its search has cut off. A pruned config lacks none.
  std::vector<NewJobs::Training> find_missing(std::span<const Config> configs) const;

  // Fetches the encoders' weights.
  NewJobs prepare_jobs(std::vector<Config> configs, std::vector<NewJobs::Training> trainings) const;

 private:
  EncoderShape find_encoder(const std::string& name);

  const Services& services_;
  SweepFile file_;
  std::span<const Trial> trials_;
  std::map<std::string, std::string> revisions_;
  std::map<std::string, NamedEncoder> encoders_;
  PlanContext context_;
};

std::vector<Config> configs_of(std::span<const Trial> trials);

}  // namespace emosweep
