#pragma once

#include <string>

namespace emosweep {

// The host in a scheduler's address, which is also that of its link for workers unless it names
// another. Throws InputError unless the address is an HTTP URL.
std::string scheduler_host(const std::string& url);

}  // namespace emosweep
