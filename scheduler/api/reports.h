#pragma once

#include "scheduler/store/database.h"

namespace emosweep {

// The sweep's table of variants.
Json make_report(Transaction& transaction, SweepId id);

}  // namespace emosweep
