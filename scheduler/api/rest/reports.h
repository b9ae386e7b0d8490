#pragma once

#include "scheduler/report/report.h"
#include "scheduler/store/database.h"

namespace emosweep {

// As much of a sweep as the request needs.
SweepResults load_results(Transaction& transaction, SweepId id, const ReportRequest& request);

}  // namespace emosweep
