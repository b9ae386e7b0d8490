#include "scheduler/store/visit.h"

#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <libpq-fe.h>

#include "scheduler/store/statements.h"
#include "sql/files.h"

namespace emosweep {
namespace {

template <typename T, void (*Free)(T*)>
using Owned = std::unique_ptr<T, decltype([](T* held) { Free(held); })>;

Error failure_of(const PGconn* link) {
  return Error("PostgreSQL: {}", boost::trim_copy(std::string(PQerrorMessage(link))));
}

// libpq's own message would quote the password.
auto parse_url(const std::string& url) {
  Owned<PQconninfoOption, PQconninfoFree> options(PQconninfoParse(url.c_str(), nullptr));
  if (!options) {
    throw InputError("the database is not named by a URL such as postgresql://user@host/name");
  }
  return options;
}

}  // namespace

struct Visit::State {
  State() = default;
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() { PQfinish(link); }

  PGconn* link = nullptr;
};

Visit::Visit(const std::string& url) : state_(std::make_unique<State>()) {
  parse_url(url);
  // The URL comes last, and so overrides the rest.
  const std::array<const char*, 4> keys{"connect_timeout", "client_encoding", "dbname", nullptr};
  const std::array<const char*, 4> values{"10", "UTF8", url.c_str(), nullptr};
  state_->link = PQconnectdbParams(keys.data(), values.data(), /*expand_dbname=*/1);
  if (PQstatus(state_->link) != CONNECTION_OK) {
    throw failure_of(state_->link);
  }
  rows("session_has_patience");
}

Visit::~Visit() = default;

std::vector<Json> Visit::rows(std::string_view statement,
                              const std::vector<std::string>& arguments) {
  std::vector<const char*> values(arguments.size());
  std::ranges::transform(arguments, values.begin(), [](const auto& one) { return one.c_str(); });
  const Owned<PGresult, PQclear> result(PQexecParams(state_->link, script(statement).c_str(),
                                                     values.size(), nullptr, values.data(), nullptr,
                                                     nullptr, 0));
  if (const auto status = PQresultStatus(result.get());
      status != PGRES_TUPLES_OK && status != PGRES_COMMAND_OK) {
    throw failure_of(state_->link);
  }
  std::vector<Json> found(PQntuples(result.get()));
  for (int row = 0; Json& value : found) {
    value = parse_json(PQgetvalue(result.get(), row++, 0));
  }
  return found;
}

const std::string& Visit::script(std::string_view statement) {
  return statement_text(statement);
}

int Visit::known_migrations() {
  return std::ssize(migration_files());
}

ProgramLogin::ProgramLogin(const std::string& url) {
  const auto options = parse_url(url);
  for (const PQconninfoOption* option = options.get(); option->keyword != nullptr; ++option) {
    if (option->val == nullptr) {
      continue;
    }
    std::string value = option->val;
    if (option->keyword == std::string_view("password")) {
      environment["PGPASSWORD"] = value;
    } else if (option->keyword == std::string_view("sslpassword")) {
      throw InputError(
          "the database's sslpassword would be seen in a command line; put it in a "
          "connection service file, and give the URL `service=NAME`");
    } else {
      boost::replace_all(value, "\\", "\\\\");
      boost::replace_all(value, "'", "\\'");
      flag += fmt::format("{}='{}' ", option->keyword, value);
    }
  }
}

}  // namespace emosweep
