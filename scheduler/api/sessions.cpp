#include "scheduler/api/sessions.h"

#include <chrono>

#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "common/files/token.h"
#include "scheduler/api/call.h"

namespace emosweep {
namespace {

constexpr std::chrono::seconds session_life = std::chrono::days(30);
constexpr std::chrono::seconds ticket_life = std::chrono::days(1);

struct SignIn {
  std::string token;
};
EMOSWEEP_JSON(SignIn, token)

bool is_secure(const Services& services) {
  return services.url.starts_with("https://");
}

// Browsers share cookies between the ports of a host, so the name tells its servers apart.
std::string cookie_name(const Services& services, const Request& request) {
  return fmt::format("{}emosweep-{:.8}", is_secure(services) ? "__Host-" : "",
                     Digest::of(request.header("host").value_or("")).hex());
}

std::optional<Digest> read_cookie(const Services& services, const Request& request) {
  const std::string start = cookie_name(services, request) + "=";
  std::vector<std::string> cookies;
  boost::split(cookies, request.header("cookie").value_or(""), [](char one) { return one == ';'; });
  for (std::string& cookie : cookies) {
    if (boost::trim(cookie); cookie.starts_with(start)) {
      return Digest::of(cookie.substr(start.size()));
    }
  }
  return std::nullopt;
}

Headers set_cookie(const Call& call, const std::string& value, std::chrono::seconds life) {
  return {{"Set-Cookie", fmt::format("{}={}; Path=/; Max-Age={}; HttpOnly; SameSite=Strict{}",
                                     cookie_name(call.services, call.request), value, life.count(),
                                     is_secure(call.services) ? "; Secure" : "")}};
}

// SameSite is not enough, since it takes another port or a sibling host for the same site. Browsers
// send Sec-Fetch-Site only to HTTPS and localhost, and Origin with every request that may write.
void refuse_other_origins(const Services& services, const Request& request) {
  const auto site = request.header("sec-fetch-site");
  const auto origin = request.header("origin");
  const std::string own =
      (is_secure(services) ? "https://" : "http://") + request.header("host").value_or("");
  if (site ? site != "same-origin" : origin && origin != own && origin != services.url) {
    throw HttpError(403, "a page of another origin may not change anything here");
  }
}

std::string add_session(Transaction& transaction, TokenId token, bool is_ticket) {
  std::string secret = random_secret();
  transaction.rows("session_insert", Digest::of(secret), token, is_ticket,
                   (is_ticket ? ticket_life : session_life).count());
  return secret;
}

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
  transaction.rows("session_delete", read_cookie(call.services, call.request));
  const std::string secret = add_session(transaction, caller.token, /*is_ticket=*/false);
  transaction.commit();
  return {.content = Json{{"name", caller.name}, {"role", caller.role}},
          .headers = set_cookie(call, secret, session_life)};
}

Response sign_out(const Call& call) {
  refuse_other_origins(call.services, call.request);
  Transaction transaction = call.services.database.begin();
  transaction.rows("session_delete", read_cookie(call.services, call.request));
  transaction.commit();
  return {.content = Json::object(), .headers = set_cookie(call, "", {})};
}

}  // namespace

std::optional<Caller> find_session(const Services& services, const Request& request) {
  const auto cookie = read_cookie(services, request);
  if (!cookie) {
    return std::nullopt;
  }
  if (request.method != "GET") {
    refuse_other_origins(services, request);
  }
  const auto found = services.database.read().find("session_caller", cookie, /*is_ticket=*/false);
  return found ? std::optional(found->get<Caller>()) : std::nullopt;
}

std::string make_sign_in_link(const Services& services, const std::string& token) {
  Transaction transaction = services.database.begin();
  const Caller owner = transaction.one("token_caller", Digest::of(token));
  const std::string ticket = add_session(transaction, owner.token, /*is_ticket=*/true);
  transaction.commit();
  return sign_in_link(services, ticket);
}

std::string sign_in_link(const Services& services, const std::string& secret) {
  return fmt::format("{}/#token={}", services.url, secret);
}

Handlers session_handlers() {
  return {{"sign_in", sign_in}, {"sign_out", sign_out}};
}

}  // namespace emosweep
