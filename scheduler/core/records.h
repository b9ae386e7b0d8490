#pragma once

#include <array>
#include <chrono>
#include <compare>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "common/job/memory.h"
#include "common/job/placement.h"

// What the core knows of sweeps, jobs and workers: only what it takes to decide who runs what.

namespace emosweep {

using Time = std::chrono::steady_clock::time_point;
using Duration = std::chrono::steady_clock::duration;

enum class JobState { queued, running, succeeded, pruned, diverged, failed, cancelled };
constexpr auto names_of(JobState) {
  return std::to_array<std::string_view>(
      {"queued", "running", "succeeded", "pruned", "diverged", "failed", "cancelled"});
}

struct Sweep {
  SweepId id;
  int priority = 0;
  int ranks = 1;
  // What the file leaves open is pinned before the first job starts, and holds for all of them.
  std::optional<Device> device;
  std::optional<Precision> precision;
  UserId owner;
  std::optional<int> max_parallel;
  std::optional<std::string> paused;  // Why.
  bool has_succeeded = false;         // In any train job.
};

// What a job's failed attempts mean for its next.
struct Setbacks {
  int crashes = 0;  // Since its last checkpoint.
  int delays = 0;   // The same, of all that it backs off after.
  int squeeze = 0;  // How many times its micro-batches are halved.
};

// A job that has succeeded, and is the same as another but perhaps for its hardware.
struct Twin {
  JobId job;
  Device device = Device::cpu;
  Precision precision = Precision::fp32;
};

// One that has not ended.
struct Job {
  JobId id;
  SweepId sweep;
  int attempts = 0;
  std::optional<JobId> needs;          // A train job's encode job, unless that has succeeded.
  std::optional<std::string> encodes;  // For an encode job, the digest of all that it reads.
  MemoryNeed memory;
  std::string files;  // Jobs with the same key read or write the same large files.
  Setbacks setbacks;
  std::vector<Twin> twins;
};

// Why a job is queued.
struct Wait {
  std::string reason;
  bool outgrows_workers = false;  // Those that are connected are too small, even when idle.
};

// How many of a sweep's jobs would start if there were workers for them, by a rank's memory in MiB.
using Demand = std::map<int, int>;

// Encode jobs with the same key make the same features.
struct FeaturesKey {
  std::string digest;  // As in Job::encodes.
  Precision precision = Precision::fp32;

  auto operator<=>(const FeaturesKey&) const = default;
};

struct KnownWorker {
  WorkerId id;
  std::int64_t incarnation = 0;
  Capacity capacity;
  bool is_drained = false;
  std::set<std::string> files;  // Of the jobs that it has run lately.
};

struct Share {
  WorkerId worker;
  Placement placement;
};

// All that is stored of the above.
struct Snapshot {
  struct Features {
    FeaturesKey key;
    JobId job;
  };

  std::int64_t epoch = 0;  // Higher than that of any earlier snapshot.
  std::vector<Sweep> sweeps;
  std::vector<Job> jobs;  // In the order of their ids.
  std::vector<KnownWorker> workers;
  std::vector<Share> running;
  std::vector<Features> features;
};

}  // namespace emosweep
