#pragma once

#include <filesystem>

namespace emosweep {

// What a scheduler keeps under its --dir.
struct ServerFolder {
  std::filesystem::path root;

  std::filesystem::path admin_token() const { return root / "admin.token"; }
  std::filesystem::path files() const { return root / "files"; }
  // For files on their way in.
  std::filesystem::path incoming() const { return root / "incoming"; }
  // Hard links to the files that a backup has yet to copy, which thus outlast clean-up.
  std::filesystem::path pins() const { return root / "pinned"; }
};

}  // namespace emosweep
