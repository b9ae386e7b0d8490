#pragma once

#include "common/protocol/messages.h"
#include "scheduler/store/database.h"

namespace emosweep {

// Commits the report's progress, points, lines and result, unless it is a repeat or its attempt is
// not running on that worker. It does not end the job: that is for the core to decide.
void store_report(Database& database, WorkerId worker, const Report& report);

}  // namespace emosweep
