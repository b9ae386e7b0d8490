#pragma once

#include "scheduler/api/call.h"

namespace emosweep {

// As GET /workers answers the caller.
Json listed_workers(const Call& call);

}  // namespace emosweep
