#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/json.h"

namespace emosweep {

// A session on a server's database by something other than its scheduler, such as a backup. It
// claims nothing and migrates nothing. All of it throws Error if PostgreSQL fails.
class Visit {
 public:
  explicit Visit(const std::string& url);
  ~Visit();

  // Runs a named statement of sql/queries, in no transaction but one that a statement has begun.
  std::vector<Json> rows(std::string_view statement,
                         const std::vector<std::string>& arguments = {});
  Json one(std::string_view statement) { return rows(statement).at(0); }

  // Its text, for psql.
  static const std::string& script(std::string_view statement);
  // The version of the databases that this release makes.
  static int known_migrations();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// How to name a database to one of PostgreSQL's programs, with no password in its command line.
struct ProgramLogin {
  // Throws InputError, which does not repeat the URL.
  explicit ProgramLogin(const std::string& url);

  std::string flag = "--dbname=";
  std::map<std::string, std::string> environment;
};

}  // namespace emosweep
