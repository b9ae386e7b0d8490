#pragma once

#include "scheduler/daemon/scheduler.h"
#include "worker/agent/agent.h"

namespace emosweep::cli {

void up(SchedulerOptions options, const LendOptions& lend, bool json);
void scheduler(const SchedulerOptions& options, bool json);

}  // namespace emosweep::cli
