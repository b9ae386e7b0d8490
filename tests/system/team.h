#pragma once

#include <map>
#include <string>

#include "tests/system/stack.h"

// Several users of one server, and their browsers.

namespace emosweep {

struct Answer {
  int status = 0;
  std::map<std::string, std::string> headers;  // By lower-case name.
  std::string body;

  Json json() const { return parse_json(body); }
};

// Sends just what it is told to, and keeps one cookie. Unlike HttpClient it shows the whole answer.
struct Browser {
  std::string url;
  std::map<std::string, std::string> headers;

  Answer send(const std::string& method, const std::string& path, const std::string& body = "");
  Answer get(const std::string& path) { return send("GET", path); }
  // Takes a token, or a sign-in link.
  Answer sign_in(const std::string& secret);
};

int status_of(const std::function<void()>& request);

class Team : public System {
 protected:
  // Returns its token.
  std::string add_user(const std::string& name, const std::string& role) const {
    return ask({"user", "add", name, "--role", role})["token"];
  }

  // For the CLI. An empty token is the admin's saved one.
  void become(const std::string& token) { environment["EMOSWEEP_TOKEN"] = token; }

  // For paths under /api/v1, with that token or else the admin's.
  Browser client(const std::string& token = "");

  // Runs it on the database of `up`, for a state that would take too long to reach otherwise.
  std::string sql(const std::string& statements) const;
};

}  // namespace emosweep
