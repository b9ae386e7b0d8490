#pragma once

#include <string>

// For IP addresses of this machine. All throw InputError for anything else.

namespace emosweep {

// Returns a listening socket, which the caller owns.
int listen_at(const std::string& address, int port);

// One that was free a moment ago.
int free_port(const std::string& address);

// Such as "eth0".
std::string interface_of(const std::string& address);

}  // namespace emosweep
