#include "scheduler/api/sessions.h"

#include <chrono>

#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "common/files/token.h"

namespace emosweep {
namespace {

constexpr std::chrono::seconds session_life = std::chrono::days(30);
constexpr std::chrono::seconds ticket_life = std::chrono::days(1);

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

std::string add_session(Transaction& transaction, TokenId token, bool is_ticket) {
  std::string secret = random_secret();
  transaction.rows("session_insert", Digest::of(secret), token, is_ticket,
                   (is_ticket ? ticket_life : session_life).count());
  return secret;
}

}  // namespace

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

Headers start_session(const Call& call, Transaction& transaction, TokenId token) {
  transaction.rows("session_delete", read_cookie(call.services, call.request));
  return set_cookie(call, add_session(transaction, token, /*is_ticket=*/false), session_life);
}

Headers end_session(const Call& call, Transaction& transaction) {
  transaction.rows("session_delete", read_cookie(call.services, call.request));
  return set_cookie(call, "", {});
}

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

std::string make_ticket_link(const Services& services, const std::string& token) {
  Transaction transaction = services.database.begin();
  const Caller owner = transaction.one("token_caller", Digest::of(token));
  const std::string ticket = add_session(transaction, owner.token, /*is_ticket=*/true);
  transaction.commit();
  return sign_in_link(services, ticket);
}

std::string sign_in_link(const Services& services, const std::string& secret) {
  return fmt::format("{}/#token={}", services.url, secret);
}

}  // namespace emosweep
