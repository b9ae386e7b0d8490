#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <thread>

#include "common/base/file.h"
#include "common/process/child.h"

namespace emosweep::cli {

// A PostgreSQL of our own, which listens only on a Unix socket in a private folder. It shuts down
// on destruction, or when the thread that made it ends.
class EmbeddedPostgres {
 public:
  // Makes the database if `folder` has none, and returns when it is ready. `on_failure` is called,
  // from another thread, if it later stops unasked.
  EmbeddedPostgres(const std::filesystem::path& folder,
                   std::function<void(const std::string&)> on_failure);
  ~EmbeddedPostgres();

  // A libpq connection string.
  std::string address() const;

 private:
  ScratchFolder socket_;
  std::optional<Child> server_;
  std::jthread watcher_;
};

}  // namespace emosweep::cli
