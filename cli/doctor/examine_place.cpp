#include <fstream>

#include <boost/asio/ip/tcp.hpp>

#include "cli/doctor/findings.h"
#include "cli/output.h"
#include "cli/server/postgres_tools.h"
#include "scheduler/store/visit.h"

namespace emosweep::cli {
namespace {

namespace fs = std::filesystem;
using enum Verdict;

// By the nearest folder that there is already.
Finding examine_disk(const fs::path& folder) {
  fs::path nearest = fs::absolute(folder);
  for (std::error_code is_closed; !fs::exists(nearest, is_closed);) {
    nearest = nearest.parent_path();
  }
  try {
    const ScratchFolder trial(nearest);
  } catch (const std::exception& error) {
    return {"disk", failure, fmt::format("{} cannot be written: {}", folder.string(), error.what()),
            "Run this as the server's user, or choose another --dir."};
  }
  const fs::space_info space = fs::space(nearest);
  return judge_disk("disk", folder, space.available, space.capacity);
}

Finding examine_own_postgres(const fs::path& folder) {
  std::string version;  // Such as "postgres (PostgreSQL) 18.6".
  try {
    for (const char* tool : {"initdb", "pg_dump", "pg_restore", "psql", "postgres"}) {
      run_postgres_tool(tool, {"--version"}, "", {},
                        [&](std::string_view line) { version = line; });
    }
  } catch (const Error& error) {
    return {"database", failure, error.what(),
            "Install emosweep again; PostgreSQL's programs must be beside it."};
  }
  version.erase(0, version.find(") ") + 2);
  std::string made_by;  // A major version, or empty before the first start.
  std::ifstream(EmbeddedPostgres::data_in(folder) / "PG_VERSION") >> made_by;
  if (!made_by.empty() && !version.starts_with(made_by + ".")) {
    return {"database", failure,
            fmt::format("PostgreSQL {} made the one in {}, and this is {}", made_by,
                        folder.string(), version),
            "Back it up with the emosweep that made it, and restore that into a new --dir."};
  }
  return {"database", ok, fmt::format("`up` brings PostgreSQL {}", version)};
}

Finding examine_named_database(const std::string& url) {
  try {
    Visit visit(url);
    if (visit.one("is_ours") == true &&
        visit.one("migrations_applied") > Visit::known_migrations()) {
      return {"database", failure, "it belongs to a later emosweep", "Upgrade this one."};
    }
    return judge_database("database", visit.one("database_facts"));
  } catch (const Error& error) {
    return {"database", failure, error.what(),
            "See that PostgreSQL is running, and that its pg_hba.conf admits this user from here."};
  }
}

}  // namespace

void examine_place(const ServerPlace& place, Findings& findings) {
  const fs::path folder = place.folder().root;
  findings.push_back(examine_disk(folder));
  findings.push_back(place.database.empty() ? examine_own_postgres(folder)
                                            : examine_named_database(place.database));
}

Finding examine_port(int port) {
  namespace ip = boost::asio::ip;
  try {
    boost::asio::io_context context;
    const ip::tcp::acceptor trial(context, ip::tcp::endpoint(ip::address_v4::loopback(), port));
    return {"port", ok, fmt::format("{} is free for a server", port)};
  } catch (const boost::system::system_error& error) {
    return {"port", warning,
            fmt::format("a server cannot listen on {}: {}", port, error.code().message()),
            "If that is emosweep, log in to it. Otherwise give `up` another --port."};
  }
}

Finding judge_database(const char* check, const Json& facts) {
  const std::string name = fmt::format("PostgreSQL {}", plain(facts.at("version")));
  if (facts.at("version") < 16) {
    return {check, failure, name + " is too old", "Upgrade it to 16 or later."};
  }
  if (facts.at("encoding") != "UTF8") {
    return {check, failure, "its encoding is " + plain(facts.at("encoding")),
            "Make one with `createdb --encoding UTF8 --template template0`."};
  }
  if (facts.at("is_writable") == false) {
    return {check, failure, "this user cannot make tables in it",
            "Make the user the database's owner, and name the primary, not a standby."};
  }
  if (facts.at("is_durable") == false) {
    return {check, warning, "a power cut can lose results that it has acknowledged",
            "Turn on its fsync and synchronous_commit."};
  }
  // The API's 16 threads may take two each, and the daemon's threads and a backup the rest.
  if (constexpr int wanted = 50; facts.at("max_connections") < wanted) {
    return {check, warning,
            fmt::format("it allows only {} connections", plain(facts.at("max_connections"))),
            fmt::format("Raise its max_connections to {} or more.", wanted)};
  }
  return {check, ok, name};
}

Finding judge_disk(const char* check, const std::string& name, std::uint64_t free_bytes,
                   std::uint64_t bytes) {
  constexpr std::uint64_t gib = 1 << 30;
  const std::string message =
      fmt::format("{} has {} free of {}", name, spell_bytes(free_bytes), spell_bytes(bytes));
  if (free_bytes >= 10 * gib) {
    return {check, ok, message};
  }
  return {check, free_bytes < gib ? failure : warning, message,
          "A checkpoint can take 2 GiB. Delete old sweeps and datasets, or use a larger disk."};
}

}  // namespace emosweep::cli
