#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "cli/server/postgres.h"
#include "scheduler/store/server_folder.h"

namespace emosweep::cli {

// Where a server on this machine keeps its data, as the command line says it.
struct ServerPlace {
  std::filesystem::path dir;  // If empty, that of `up`.
  std::string database;       // If empty, it has a PostgreSQL of its own in its folder.

  ServerFolder folder() const;
};

// Holds a server's folder, and runs its PostgreSQL if it has one of its own.
class OpenServer {
 public:
  // Throws InputError if another process has the folder, or if its files are of another database.
  explicit OpenServer(const ServerPlace& place);

  // For libpq.
  const std::string& database() const { return database_; }

 private:
  FolderLock lock_;
  std::optional<EmbeddedPostgres> postgres_;
  std::string database_;
};

// What root wrote in an ordinary user's server would be closed to that server. Throws InputError.
void refuse_to_act_for_its_owner(const ServerFolder& folder);

}  // namespace emosweep::cli
