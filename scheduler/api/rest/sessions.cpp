#include "scheduler/api/sessions.h"

#include "scheduler/api/rest/handlers.h"

namespace emosweep {
namespace {

struct SignIn {
  std::string token;
};
EMOSWEEP_JSON(SignIn, token)

Response sign_in(const Call& call) {
  refuse_other_origins(call.services, call.request);
  const Digest digest = Digest::of(call.body<SignIn>().token);
  Transaction transaction = call.services.database.begin();
  auto found = transaction.find("token_caller", digest);
  if (!found) {
    found = transaction.find("session_caller", digest, /*is_ticket=*/true);
  }
  if (!found) {
    throw HttpError(401, "the token is not valid, or the link has run out");
  }
  const Caller caller = *found;
  if (caller.role == Role::worker) {
    throw HttpError(403, "that is a worker's token, which signs nobody in");
  }
  Headers cookie = start_session(call, transaction, caller.token);
  transaction.commit();
  return {.content = Json{{"name", caller.name}, {"role", caller.role}},
          .headers = std::move(cookie)};
}

Response sign_out(const Call& call) {
  refuse_other_origins(call.services, call.request);
  Transaction transaction = call.services.database.begin();
  Headers cookie = end_session(call, transaction);
  transaction.commit();
  return {.content = Json::object(), .headers = std::move(cookie)};
}

}  // namespace

Handlers session_handlers() {
  return {{"sign_in", sign_in}, {"sign_out", sign_out}};
}

}  // namespace emosweep
