#pragma once

#include "scheduler/api/services.h"
#include "scheduler/http/http.h"

namespace emosweep {

// All that the scheduler serves. `services` must outlive the router.
Router make_router(const Services& services);

// Its Explainer.
Json explain_error(const Request& request, int status, const std::exception& error);

}  // namespace emosweep
