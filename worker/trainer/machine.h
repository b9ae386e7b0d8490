#pragma once

#include <ATen/ATen.h>

#include "common/job/events.h"
#include "common/job/hardware.h"
#include "common/job/task.h"

namespace emosweep {

Hardware probe_hardware();

Platform describe_platform(const RankJob& job);

// Sets up the process for the job: its threads, its allocator and its card. Call it first.
at::Device claim_device(const RankJob& job);

// The most of the machine's memory that this process has held.
double peak_rss_mb();

}  // namespace emosweep
