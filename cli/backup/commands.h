#pragma once

#include <filesystem>

#include "cli/server/server_place.h"

namespace emosweep::cli {

struct BackupOptions {
  std::filesystem::path path;
  ServerPlace server;
  int keep = 7;
};

void backup(const BackupOptions& options, bool json);
void verify_backup(const std::filesystem::path& path, bool json);
void restore(const BackupOptions& options, bool json);

}  // namespace emosweep::cli
