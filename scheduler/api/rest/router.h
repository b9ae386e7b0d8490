#pragma once

#include "scheduler/api/services.h"
#include "scheduler/http/http.h"

namespace emosweep {

// Routes by the OpenAPI document, so that what is served is what is described. An operation that
// has `x-roles` needs a caller with one of them. `services` must outlive the router.
Router rest_router(const Services& services);

}  // namespace emosweep
