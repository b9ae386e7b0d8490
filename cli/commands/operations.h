#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "cli/server_place.h"

namespace emosweep::cli {

struct BackupOptions {
  std::filesystem::path path;
  ServerPlace server;
  int keep = 7;
};

struct DoctorOptions {
  ServerPlace server;
  std::optional<std::string> only;  // "machine" or "scheduler".
  int port = 8470;
  // In place of the login, as a worker has them.
  std::optional<std::string> url;
  std::filesystem::path token_file;
};

void backup(const BackupOptions& options, bool json);
void verify_backup(const std::filesystem::path& path, bool json);
void restore(const BackupOptions& options, bool json);

// Throws Error, after it has printed them, if any finding is a failure.
void doctor(const DoctorOptions& options, bool json);

}  // namespace emosweep::cli
