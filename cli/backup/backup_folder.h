#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/files/digest.h"

// The stored form of backups, which docs/formats.md describes.

namespace emosweep::cli {

// A server at one moment. It is stored last, so a backup that has one was finished.
struct Manifest {
  using Sizes = std::map<Digest, std::uint64_t>;

  std::string server;  // Its id.
  std::string taken_at;
  int migrations = 0;
  Digest database;           // As pg_dump wrote it.
  Sizes objects;             // That, and the server's files.
  std::vector<Digest> lost;  // Files that the server needed, and no longer had whole.
};

// Any number of backups of one server, which share the files that they have in common.
class BackupFolder {
 public:
  // `path` is the folder, or one of its manifests. Throws InputError if it is neither.
  static BackupFolder open(const std::filesystem::path& path);
  // Makes it unless it is there. Throws InputError for a folder that is used for something else.
  static BackupFolder make(const std::filesystem::path& path);

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path object(const Digest& digest) const;
  // Empty if it is not there.
  std::optional<std::uint64_t> size_of(const Digest& digest) const;

  // The oldest first.
  std::vector<std::filesystem::path> manifests() const;
  // The one that it was opened by, or else the latest. Throws InputError if there is none.
  std::filesystem::path chosen() const;

  // Once its objects are on disk. Returns its file.
  std::filesystem::path add(const Manifest& manifest) const;
  // Deletes all backups but the latest `count`, and the objects that those do not need.
  void keep_only(int count) const;

 private:
  explicit BackupFolder(std::filesystem::path path) : path_(std::move(path)) {}

  std::filesystem::path path_;
  std::optional<std::filesystem::path> named_;
};

// Throws InputError if it is damaged, or of a later release.
Manifest read_manifest(const std::filesystem::path& file);

// Puts a durable copy at `to`, for its owner alone, by way of `scratch` on the same file system.
// Returns false, and leaves nothing, if its digest is not `expected`.
bool copy_checked(const std::filesystem::path& from, const std::filesystem::path& to,
                  const Digest& expected, const std::filesystem::path& scratch);

}  // namespace emosweep::cli
