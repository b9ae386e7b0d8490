#pragma once

#include "scheduler/api/call.h"

namespace emosweep {

// The `card`, `files` and `warnings` of a job's model. Throws 404, 409 or 410 if it has none.
Json describe_model(const Call& call, Transaction& transaction, const std::string& id);

}  // namespace emosweep
