#pragma once

#include <functional>
#include <stop_token>
#include <string>

#include "cli/backup/backup_folder.h"

namespace emosweep::cli {

// A backup, for --json and for people.
Json describe(const std::filesystem::path& file, const Manifest& manifest);
std::string summarise(const std::filesystem::path& file, const Manifest& manifest);

// Calls `work` with each, and shows the progress on a terminal. Throws Error after a stop.
void work_through(const Manifest::Sizes& files, const std::string& doing,
                  const std::stop_token& stop, const std::function<void(const Digest&)>& work);

}  // namespace emosweep::cli
