#pragma once

#include <filesystem>
#include <stop_token>
#include <string>
#include <vector>

#include "common/files/file_store.h"
#include "common/protocol/messages.h"
#include "scheduler/core/records.h"
#include "scheduler/store/database.h"
#include "scheduler/store/new_sweep.h"

namespace emosweep {

// What the API asks of the running scheduler, from any thread. A call that returns is committed.
class Control {
 public:
  virtual ~Control() = default;

  virtual SweepId submit(const NewSweep& sweep) = 0;
  virtual void cancel(SweepId sweep) = 0;
  // With its features. Returns the files that nothing needs any more. Throws InputError if a sweep
  // on it has not ended.
  virtual std::vector<Digest> remove_dataset(const std::string& name) = 0;
  virtual Welcome join(const JoinRequest& request) = 0;
  // A reason for each job; empty for one that is not queued.
  virtual std::vector<Wait> why_waiting(const std::vector<JobId>& jobs) = 0;
};

struct Services {
  Database& database;
  const FileStore& files;
  std::filesystem::path scratch;  // On the file store's file system.
  Control& control;
  std::stop_token stop;  // Ends downloads when the scheduler shuts down.
};

}  // namespace emosweep
