#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/base/embedded_file.h"
#include "common/base/json.h"

namespace emosweep {

// PostgreSQL could not be reached or went away. A commit that throws this may have happened.
class DatabaseUnavailable : public Error {
 public:
  using Error::Error;
};

// Another scheduler has the database, and this one must stop.
class Superseded : public Error {
 public:
  Superseded() : Error("another scheduler has taken over the database") {}
};

// Runs the named statements of sql/queries. An argument is anything that has a JSON form: null is
// NULL, a string is its text, and the rest is JSON. Text that PostgreSQL cannot hold, such as NUL,
// becomes U+FFFD. Rolls back unless committed.
class Transaction {
 public:
  struct State;
  explicit Transaction(std::unique_ptr<State> state);
  ~Transaction();

  std::vector<Json> rows(std::string_view statement, auto&&... arguments) {
    std::vector<Json> values;
    (values.emplace_back(std::forward<decltype(arguments)>(arguments)), ...);
    return run(statement, values);
  }

  std::optional<Json> find(std::string_view statement, const auto&... arguments) {
    std::vector<Json> found = rows(statement, arguments...);
    return found.empty() ? std::nullopt : std::optional<Json>(std::in_place, std::move(found[0]));
  }

  // Throws Error if there is no row.
  Json one(std::string_view statement, const auto&... arguments) {
    std::vector<Json> found = rows(statement, arguments...);
    if (found.empty()) {
      throw Error("the statement {} found no row", statement);
    }
    return std::move(found[0]);
  }

  void commit();

 private:
  std::vector<Json> run(std::string_view statement, const std::vector<Json>& arguments);

  std::unique_ptr<State> state_;
};

// A pool of connections, for any number of threads. It must outlive its transactions.
class Database {
 public:
  // Claims the database for this scheduler, and applies those of the migrations that are missing.
  // Throws InputError if another scheduler has it, or it is of a later emosweep.
  explicit Database(const std::string& url);
  Database(const std::string& url, const std::vector<EmbeddedFile>& migrations);
  ~Database();

  // The claim lapses when PostgreSQL restarts. Throws Superseded if another has made one since.
  void keep_claim();

  Transaction begin();
  // For statements that change nothing, not even a setting. It saves two round trips.
  Transaction read();

  struct Pool;

 private:
  std::unique_ptr<Pool> pool_;
};

}  // namespace emosweep
