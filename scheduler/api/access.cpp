#include "scheduler/api/access.h"

#include <algorithm>

#include <boost/algorithm/string/predicate.hpp>

#include "scheduler/api/sessions.h"

namespace emosweep {
namespace {

Caller identify(const Services& services, const Request& request) {
  constexpr std::string_view scheme = "Bearer ";
  const std::string credentials = request.header("authorization").value_or("");
  if (boost::istarts_with(credentials, scheme)) {
    const Digest digest = Digest::of(credentials.substr(scheme.size()));
    if (const auto caller = services.database.read().find("token_caller", digest)) {
      return *caller;
    }
  } else if (auto caller = find_session(services, request)) {
    return std::move(*caller);
  }
  throw HttpError(401, "the request has no valid token");
}

}  // namespace

Caller authorize(const Services& services, const Request& request, const std::vector<Role>& roles) {
  Caller caller = identify(services, request);
  if (!std::ranges::contains(roles, caller.role)) {
    throw HttpError(403, "the token has the role {}, and this needs {}", name_of(caller.role),
                    fmt::join(Json(roles).get<std::vector<std::string>>(), " or "));
  }
  return caller;
}

}  // namespace emosweep
