#include "tests/system/team.h"

#include <boost/algorithm/string/case_conv.hpp>
#include <cpr/session.h>

#include "cli/server/postgres.h"
#include "common/files/token.h"

namespace emosweep {

Answer Browser::send(const std::string& method, const std::string& path, const std::string& body) {
  static const std::map<std::string, cpr::Response (cpr::Session::*)()> methods{
      {"DELETE", &cpr::Session::Delete}, {"GET", &cpr::Session::Get},
      {"HEAD", &cpr::Session::Head},     {"PATCH", &cpr::Session::Patch},
      {"POST", &cpr::Session::Post},     {"PUT", &cpr::Session::Put}};
  cpr::Session session;
  session.SetUrl(url + path);
  session.SetProxies({{"no_proxy", "*"}});
  session.SetVerifySsl(false);
  session.SetAcceptEncoding({cpr::AcceptEncodingMethods::disabled});
  session.SetHeader({headers.begin(), headers.end()});
  if (!body.empty()) {
    session.SetBody(cpr::Body(body));
  }
  const cpr::Response response = std::invoke(methods.at(method), session);
  Answer answer{.status = static_cast<int>(response.status_code), .body = response.text};
  for (const auto& [name, value] : response.header) {
    answer.headers[boost::to_lower_copy(name)] = value;
  }
  if (const auto set = answer.headers.find("set-cookie"); set != answer.headers.end()) {
    headers["Cookie"] = set->second.substr(0, set->second.find(';'));
  }
  return answer;
}

Answer Browser::sign_in(const std::string& secret) {
  return send("POST", "/session", dump_json({{"token", secret.substr(secret.find('=') + 1)}}));
}

int status_of(const std::function<void()>& request) {
  try {
    request();
  } catch (const Refused& refusal) {
    return refusal.status;
  }
  return 200;
}

Browser Team::client(const std::string& token) {
  const std::string secret = token.empty() ? read_token(home / "data/admin.token") : token;
  return {up->url() + "/api/v1", {{"Authorization", "Bearer " + secret}}};
}

std::string Team::sql(const std::string& statements) const {
  return psql(cli::EmbeddedPostgres::address_of_running(home / "data"), statements);
}

}  // namespace emosweep
