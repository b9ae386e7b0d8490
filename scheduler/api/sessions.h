#pragma once

#include <optional>
#include <string>

#include "scheduler/api/caller.h"
#include "scheduler/api/http.h"
#include "scheduler/api/services.h"

namespace emosweep {

// Whose browser the request is from, if it is signed in. Throws 403 if it would change something,
// and a page of another origin has sent it.
std::optional<Caller> find_session(const Services& services, const Request& request);

// An address that signs a browser in as the token's owner for the next day. It does not hold the
// token, so it may be printed where that may not.
std::string make_sign_in_link(const Services& services, const std::string& token);

// One that holds the token or the ticket. A browser sends the part after # to nobody.
std::string sign_in_link(const Services& services, const std::string& secret);

}  // namespace emosweep
