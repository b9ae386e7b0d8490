#include "scheduler/store/database.h"

#include <algorithm>
#include <mutex>
#include <set>
#include <utility>

#include <poll.h>
#include <pqxx/pqxx>

#include "common/base/stopwatch.h"
#include "common/telemetry/meters.h"
#include "scheduler/store/statements.h"
#include "sql/files.h"

namespace emosweep {
namespace {

struct Connection {
  explicit Connection(const std::string& url) : link(url) {
    link.set_client_encoding("UTF8");
    // Compiling a plan takes far longer than any of our statements runs.
    link.set_session_var("jit", "off");
  }

  // PostgreSQL says nothing on an idle connection but that it is closing it.
  bool is_closing() const {
    pollfd news{link.sock(), POLLIN};
    return poll(&news, 1, 0) != 0;
  }

  pqxx::connection link;
  std::set<std::string, std::less<>> prepared;
};

// Says which failures are worth another try.
auto translating_errors(const auto& work) {
  try {
    return work();
  } catch (const pqxx::data_exception& error) {
    throw InputError("PostgreSQL refused a value: {}", error.what());
  } catch (const pqxx::integrity_constraint_violation& error) {
    throw Error("PostgreSQL refused a change: {}", error.what());
  } catch (const pqxx::failure& error) {
    if (error.sqlstate().starts_with("54")) {  // Past one of its limits, such as an index row's.
      throw InputError("PostgreSQL refused a value: {}", error.what());
    }
    throw DatabaseUnavailable("PostgreSQL: {}", error.what());
  }
}

// JSON text can be mended as text, since dumping has already replaced bad UTF-8.
std::string without_nul(std::string json) {
  for (auto at = json.find('\\'); at != std::string::npos; at = json.find('\\', at + 2)) {
    if (json.compare(at, 6, "\\u0000") == 0) {
      json.replace(at, 6, "\\ufffd");
    }
  }
  return json;
}

std::optional<std::string> to_parameter(const Json& value) {
  if (value.is_null()) {
    return std::nullopt;
  }
  const auto* plain = value.get_ptr<const std::string*>();
  const auto is_ascii = [](unsigned char byte) { return byte > 0 && byte < 0x80; };
  if (plain != nullptr && std::ranges::all_of(*plain, is_ascii)) {
    return *plain;
  }
  std::string text = without_nul(dump_json(value));
  return value.is_string() ? parse_json(text).get<std::string>() : std::move(text);
}

// A connection that holds the claim for as long as it lasts, or null. It waits a little, since a
// scheduler that was just killed is not noticed at once.
std::unique_ptr<Connection> claim(const std::string& url) {
  auto connection = std::make_unique<Connection>(url);
  pqxx::nontransaction session(connection->link);
  // So that the claim of a machine that has died lapses in seconds.
  session.exec(
      "SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 2; SET tcp_keepalives_count = 3;"
      "SET idle_session_timeout = 0; SET lock_timeout = '2s'");
  try {
    session.exec("SELECT pg_advisory_lock(hashtext('emosweep scheduler'))");
  } catch (const pqxx::sql_error& error) {
    constexpr std::string_view lock_not_available = "55P03";
    if (error.sqlstate() != lock_not_available) {
      throw;
    }
    return nullptr;
  }
  return connection;
}

bool is_alive(pqxx::connection& link) {
  try {
    pqxx::nontransaction(link).exec("SELECT");
    return true;
  } catch (const pqxx::failure&) {
    return false;
  }
}

void migrate(pqxx::connection& link, const std::vector<EmbeddedFile>& files) {
  pqxx::work work(link);
  work.exec(
      "SET LOCAL client_min_messages = warning;"
      "SET LOCAL lock_timeout = 0;"
      "CREATE TABLE IF NOT EXISTS migrations (name text PRIMARY KEY)");
  if (const auto encoding = work.query_value<std::string>("SHOW server_encoding");
      encoding != "UTF8") {
    throw Error("the database's encoding is {}; it must be UTF8", encoding);
  }
  const auto applied = work.query_value<std::size_t>("SELECT count(*) FROM migrations");
  if (applied > files.size()) {
    throw InputError(
        "the database belongs to a later emosweep: it has {} migrations, and this one {}", applied,
        files.size());
  }
  for (std::size_t index = applied; index < files.size(); ++index) {
    work.exec(files[index].text);
    work.exec("INSERT INTO migrations VALUES ($1)", pqxx::params(std::string(files[index].name)));
  }
  for (const EmbeddedFile& file : view_files()) {
    work.exec(file.text);
  }
  work.commit();
}

}  // namespace

struct Database::Pool {
  std::string url;
  std::mutex mutex;
  std::vector<std::unique_ptr<Connection>> idle;
  std::mutex claim_mutex;
  std::unique_ptr<Connection> claimant;  // Null once it has been superseded.

  std::unique_ptr<Connection> take() {
    const std::scoped_lock lock(mutex);
    if (idle.empty()) {
      return nullptr;
    }
    auto connection = std::move(idle.back());
    idle.pop_back();
    return connection;
  }

  void give_back(std::unique_ptr<Connection> connection) {
    const std::scoped_lock lock(mutex);
    if (connection->link.is_open()) {
      idle.push_back(std::move(connection));
    }
  }
};

struct Transaction::State {
  State(Database::Pool& owner, std::unique_ptr<Connection> taken)
      : pool(owner), connection(std::move(taken)) {}

  template <typename Work>
  static std::unique_ptr<State> open(Database::Pool& pool) {
    const auto on = [&](std::unique_ptr<Connection> connection) {
      auto state = std::make_unique<State>(pool, std::move(connection));
      state->work = std::make_unique<Work>(state->connection->link);
      return state;
    };
    return translating_errors([&] {
      while (auto idle = pool.take()) {
        try {
          if (!idle->is_closing()) {
            return on(std::move(idle));
          }
        } catch (const pqxx::failure&) {
          continue;  // PostgreSQL's machine has restarted since the connection was last used.
        }
      }
      return on(std::make_unique<Connection>(pool.url));
    });
  }

  Database::Pool& pool;
  std::unique_ptr<Connection> connection;
  std::unique_ptr<pqxx::transaction_base> work;
};

Transaction::Transaction(std::unique_ptr<State> state) : state_(std::move(state)) {}

Transaction::~Transaction() {
  state_->work.reset();
  state_->pool.give_back(std::move(state_->connection));
}

std::vector<Json> Transaction::run(std::string_view statement, const std::vector<Json>& arguments) {
  return translating_errors([&] {
    const std::string name(statement);
    Connection& connection = *state_->connection;
    if (!connection.prepared.contains(name)) {
      connection.link.prepare(name, statement_text(name));
      connection.prepared.insert(name);
    }
    pqxx::params parameters;
    for (const Json& argument : arguments) {
      if (auto text = to_parameter(argument)) {
        parameters.append(std::move(*text));
      } else {
        parameters.append();
      }
    }
    const pqxx::result result = state_->work->exec(pqxx::prepped(name), parameters);
    std::vector<Json> rows;
    for (const auto& row : result) {
      rows.push_back(parse_json(row[0].view()));
    }
    return rows;
  });
}

void Transaction::commit() {
  const Stopwatch stopwatch;
  translating_errors([&] { state_->work->commit(); });
  count_commit(stopwatch.seconds());
}

Database::Database(const std::string& url) : Database(url, migration_files()) {}

Database::Database(const std::string& url, const std::vector<EmbeddedFile>& migrations)
    : pool_(std::make_unique<Pool>()) {
  pool_->url = url;
  translating_errors([&] {
    pool_->claimant = claim(url);
    if (!pool_->claimant) {
      throw InputError("another scheduler is running on this database");
    }
    migrate(pool_->claimant->link, migrations);
  });
}

void Database::keep_claim() {
  const std::scoped_lock lock(pool_->claim_mutex);
  if (pool_->claimant && !is_alive(pool_->claimant->link)) {
    pool_->claimant = translating_errors([&] { return claim(pool_->url); });
  }
  if (!pool_->claimant) {
    throw Superseded();
  }
}

Database::~Database() = default;

Transaction Database::begin() {
  return Transaction(Transaction::State::open<pqxx::work>(*pool_));
}

Transaction Database::read() {
  return Transaction(Transaction::State::open<pqxx::nontransaction>(*pool_));
}

}  // namespace emosweep
