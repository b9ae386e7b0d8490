#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "common/base/error.h"

namespace emosweep::cli {

// One of Slurm's programs failed. The message is its own.
class SlurmError : public Error {
 public:
  using Error::Error;
};

using AllocationId = std::int64_t;

// A Slurm job, as `squeue` has it.
struct Allocation {
  std::string state;   // Such as "PENDING".
  std::string reason;  // "None" if there is none.
  std::string node;

  bool is_pending() const { return state == "PENDING"; }
  bool is_running() const { return state == "RUNNING"; }
  // Through a fault, and not because it was done or was told to.
  bool has_failed() const;
  bool has_ended() const;
};

struct AllocationRequest {
  std::string name;              // Of the Slurm jobs.
  std::filesystem::path folder;  // For their script and logs, which the nodes must see.
  int minutes = 0;
  int grace_seconds = 0;  // The program gets SIGTERM at least this long before the time is up.
  std::vector<std::string> sbatch_arguments;
};

// This user's Slurm jobs of one name that run the script in one folder, by way of `sbatch`,
// `squeue`, `scancel` and `sinfo`, none of which is shown EMOSWEEP_TOKEN. Calls throw SlurmError,
// or InputError if those are not installed.
class SlurmClient {
 public:
  // Throws InputError for arguments that would undo the rest of the request.
  explicit SlurmClient(AllocationRequest request);

  const AllocationRequest& request() const { return request_; }

  // What allocations run from now on: this command, with a last argument from `name_of_worker`.
  void write_script(const std::vector<std::string>& command) const;
  // How that starts; the node's name follows.
  std::string name_of_worker(AllocationId id) const;
  std::filesystem::path log_of(AllocationId id) const;

  // Has Slurm check the request, and queues nothing.
  void try_out() const;
  AllocationId submit() const;
  // With those that have ended, for the few minutes that Slurm remembers them.
  std::map<AllocationId, Allocation> list() const;

  void cancel_if_pending(AllocationId id) const;
  // Sends SIGTERM to its program, if it is running.
  void ask_to_leave(AllocationId id) const;
  void cancel(AllocationId id) const;

 private:
  std::string sbatch(const std::string& mode) const;

  AllocationRequest request_;
};

// The host names of all the cluster's nodes.
std::vector<std::string> list_slurm_nodes();

// Of a time as Slurm writes it ("90", "1:30:00", "2-12"), or with a unit ("90m", "4h", "2d"),
// rounded up. Throws InputError.
int parse_minutes(const std::string& time);

}  // namespace emosweep::cli
