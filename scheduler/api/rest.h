#pragma once

#include "scheduler/api/http.h"
#include "scheduler/api/services.h"

namespace emosweep {

// Routes by openapi/, so that what is served is what is described. Every operation but those
// that say `security: []` needs a valid token. `services` must outlive the router.
Router rest_router(const Services& services);

}  // namespace emosweep
