#pragma once

#include "common/base/json.h"

namespace emosweep {

// openapi.yaml, with each model's settings filled in.
const Json& openapi_document();

}  // namespace emosweep
