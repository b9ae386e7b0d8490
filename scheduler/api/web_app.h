#pragma once

#include <filesystem>

#include "scheduler/http/http.h"

namespace emosweep {

// The file of the built web app at the request's path, or else its index.html, which has its own
// routes. They hold no data, so they need no token.
Response serve_web_app(const std::filesystem::path& folder, const Request& request);

}  // namespace emosweep
