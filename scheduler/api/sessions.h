#pragma once

#include <optional>
#include <string>

#include "scheduler/api/call.h"

namespace emosweep {

// Throws 403 if a page of another origin has sent it.
void refuse_other_origins(const Services& services, const Request& request);

// Both end the session that the browser has, and return the headers that tell it so.
Headers start_session(const Call& call, Transaction& transaction, TokenId token);
Headers end_session(const Call& call, Transaction& transaction);

// Whose browser the request is from, if it is signed in. Throws 403 if it would change something,
// and a page of another origin has sent it.
std::optional<Caller> find_session(const Services& services, const Request& request);

// An address that signs a browser in as the token's owner for the next day. It holds a ticket in
// place of the token, so it may be printed where that may not.
std::string make_ticket_link(const Services& services, const std::string& token);

// One that holds the token or the ticket. A browser sends the part after # to nobody.
std::string sign_in_link(const Services& services, const std::string& secret);

}  // namespace emosweep
