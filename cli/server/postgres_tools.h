#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "common/process/child.h"

namespace emosweep::cli {

// Runs pg_dump, psql or their kin, on that database unless its URL is empty. Throws Error with the
// program's own words unless it succeeds, and also after a stop.
void run_postgres_tool(
    const char* name, std::vector<std::string> arguments, const std::string& database,
    const std::stop_token& stop, const Child::OnLine& on_output = [](std::string_view) {});

}  // namespace emosweep::cli
