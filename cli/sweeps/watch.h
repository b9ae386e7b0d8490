#pragma once

#include <string>

#include "common/files/http_client.h"

namespace emosweep::cli {

// It has ended, or is paused.
bool is_at_rest(const Json& sweep);

// Shows the sweep's progress on standard error until it is at rest, then why jobs failed, and
// returns it. Waits out a scheduler that goes away.
Json follow_sweep(const HttpClient& api, const std::string& sweep);

// "4 succeeded, 2 running", from the counts of one kind of job.
std::string count_states(const Json& counts);

// One line.
std::string summarise(const Json& sweep);

// Throws Error unless the sweep succeeded.
void require_success(const Json& sweep);

}  // namespace emosweep::cli
