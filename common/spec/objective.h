#pragma once

#include "common/job/task.h"
#include "common/spec/field.h"

namespace emosweep {

// From a sweep file's `metric`, which may be null, and the description of its dataset. Throws
// InputError.
Objective read_objective(const Field* field, const Json& dataset);

}  // namespace emosweep
