#pragma once

#include "common/base/json.h"

namespace emosweep {

// The files of scheduler/api/openapi as one, with each model's settings filled in.
const Json& openapi_document();

}  // namespace emosweep
