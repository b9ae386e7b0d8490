#pragma once

#include <vector>

#include "scheduler/api/caller.h"
#include "scheduler/api/services.h"
#include "scheduler/http/http.h"

namespace emosweep {

// Whose the request is, by its Bearer token or else by its browser's session. Throws 401 if it has
// neither, and 403 if the caller has none of the roles or another site has made the browser write.
Caller authorize(const Services& services, const Request& request, const std::vector<Role>& roles);

}  // namespace emosweep
