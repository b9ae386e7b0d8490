#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scheduler/store/database.h"

namespace emosweep {

// A change to what the team has said of a sweep or a job. What is empty stays as it is.
struct Annotation {
  std::optional<std::vector<std::string>> tags;
  std::optional<std::string> note;
  std::optional<bool> starred;
  std::optional<bool> archived;

  void store(Transaction& transaction, SweepId sweep) const;
  void store(Transaction& transaction, JobId job) const;
};

// Throws InputError.
void from_json(const Json& json, Annotation& annotation);

}  // namespace emosweep
