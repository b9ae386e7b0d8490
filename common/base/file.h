#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace emosweep {

// The file's bytes. Throws InputError with the system's reason if it cannot be read, or as soon as
// it proves too large.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes = SIZE_MAX);

// Replaces the file's contents. Throws Error if any byte could not be written.
void write_file(const std::filesystem::path& path, std::string_view bytes);

// Writes a file that only its owner can read. After a crash a reader finds the old one or the new
// one, whole.
void replace_private_file(const std::filesystem::path& path, std::string_view bytes);

// Renames a file within its file system, and waits until its bytes and its new name are on disk.
void move_durably(const std::filesystem::path& from, const std::filesystem::path& to);

// $<variable>, or else `fallback` under the home folder: the rule for XDG_CACHE_HOME and its kin.
std::filesystem::path user_folder(const char* variable, const std::filesystem::path& fallback);

// A program that is installed beside the running one.
std::filesystem::path sibling_program(std::string_view name);

// Claims a folder for this process, and makes it, for its owner alone, if it is not there. Throws
// InputError if another process has it.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  int descriptor_ = -1;
};

// A new folder that only its owner can enter, removed with all it holds on destruction.
class ScratchFolder {
 public:
  explicit ScratchFolder(
      const std::filesystem::path& parent = std::filesystem::temp_directory_path());
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  // Those in `parent` that a killed process left behind, and nothing else.
  static void remove_leftovers(const std::filesystem::path& parent);

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

}  // namespace emosweep
