#pragma once

#include <optional>
#include <string>

#include "scheduler/api/call.h"
#include "scheduler/api/mlflow/as_job.h"

namespace emosweep::mlflow {

// A logged run that the caller is changing, locked until the transaction ends.
class HeldRun {
 public:
  // Only its owner writes to a run, and only while it is not deleted. An admin may also delete or
  // restore it.
  enum class Purpose { write, delete_or_restore };

  // Throws 404, 403 for a job of ours or another's run, and InputError.
  HeldRun(const Call& call, Transaction& transaction, const std::string& id,
          Purpose purpose = Purpose::write);

  // Stores the run, and brings its job and its sweep into line with it.
  void save();

  Run run;

 private:
  // Puts its job in the heading's sweep, or deletes it, and tidies the sweep that it leaves.
  void move(const std::optional<Heading>& heading);

  Transaction& transaction_;
  std::optional<Heading> filed_under_;    // None while it has no job.
  std::optional<std::string> objective_;  // Of its dataset.
};

}  // namespace emosweep::mlflow
