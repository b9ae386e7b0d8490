#pragma once

#include <span>

#include "common/protocol/messages.h"
#include "scheduler/store/database.h"

namespace emosweep {

struct WorkerReport {
  WorkerId worker;
  Report report;
};

// How many of the first can be stored together: they are of different jobs, and few enough for a
// short transaction. At least one, if there is any.
std::size_t count_storable(std::span<const WorkerReport> reports);

// Commits each one's progress, points, lines and result, unless it is a repeat or its attempt is
// not running on that worker. It ends no job: that is for the core to decide.
void store_reports(Database& database, std::span<const WorkerReport> reports);

}  // namespace emosweep
