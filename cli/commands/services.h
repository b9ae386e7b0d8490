#pragma once

#include <optional>
#include <string>

#include "scheduler/daemon/scheduler.h"
#include "worker/agent/agent.h"

namespace emosweep::cli {

void up(SchedulerOptions options, const LendOptions& lend, bool json);
void scheduler(const SchedulerOptions& options, bool json);
void worker(const std::string& url, const std::string& token_file,
            const std::optional<std::string>& folder, const LendOptions& lend);

}  // namespace emosweep::cli
