#pragma once

#include <string>

#include "worker/agent/agent.h"

namespace emosweep::cli {

// The folder may be left empty.
void worker(AgentOptions options, const std::string& token_file);
void workers(bool json);
void drain(const std::string& worker, bool undo, bool json);

}  // namespace emosweep::cli
