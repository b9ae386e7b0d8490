#pragma once

#include <filesystem>
#include <string>
#include <thread>

#include "common/base/file.h"

namespace emosweep::cli {

// A PostgreSQL of our own in `folder`, which listens only on a Unix socket in a private folder. It
// is started again whenever it dies, and stops on destruction or when this process ends.
class EmbeddedPostgres {
 public:
  // Creates the database if there is none, and returns once it is ready. Throws Error.
  explicit EmbeddedPostgres(const std::filesystem::path& folder);

  // For libpq.
  std::string address() const;

  // PostgreSQL's data directory, whether or not it is there.
  static std::filesystem::path data_in(const std::filesystem::path& folder);
  static bool is_in(const std::filesystem::path& folder);
  // Of the one that another process keeps in `folder`. Throws Error.
  static std::string address_of_running(const std::filesystem::path& folder);

 private:
  ScratchFolder socket_;
  std::jthread keeper_;
};

}  // namespace emosweep::cli
