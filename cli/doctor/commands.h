#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "cli/server/server_place.h"

namespace emosweep::cli {

struct DoctorOptions {
  ServerPlace server;
  std::optional<std::string> only;  // "machine" or "scheduler".
  int port = 8470;
  // In place of the login, as a worker has them.
  std::optional<std::string> url;
  std::filesystem::path token_file;
};

// Throws Error, after it has printed them, if any finding is a failure.
void doctor(const DoctorOptions& options, bool json);

}  // namespace emosweep::cli
