#include "common/base/file.h"

#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <system_error>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "common/base/environment.h"
#include "common/base/error.h"

namespace emosweep {
namespace {

constexpr std::string_view scratch_prefix = "emosweep-scratch-";

void sync(const std::filesystem::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  const int error = descriptor < 0 || fsync(descriptor) != 0 ? errno : 0;
  close(descriptor);
  if (error != 0) {
    throw Error("cannot write {}: {}", path.string(), std::strerror(error));
  }
}

}  // namespace

std::string read_file(const std::filesystem::path& path, std::size_t max_bytes) {
  std::ifstream in(path, std::ios::binary);
  std::string bytes;
  if (std::error_code has_no_size;
      std::filesystem::file_size(path, has_no_size) <= max_bytes && !has_no_size) {
    constexpr std::size_t spare = 64;  // So that a parser's padding does not move it.
    bytes.reserve(std::filesystem::file_size(path) + spare);
  }
  // In pieces, since a pipe has no size.
  for (std::array<char, 1 << 16> piece{}; in.read(piece.data(), piece.size()).gcount() > 0;) {
    if (bytes.append(piece.data(), in.gcount()).size() > max_bytes) {
      throw InputError("{} is larger than the limit of {} MiB", path.string(), max_bytes >> 20U);
    }
  }
  if (!in.eof()) {
    throw InputError("cannot read {}: {}", path.string(), std::strerror(errno));
  }
  return bytes;
}

void write_file(const std::filesystem::path& path, std::string_view bytes) {
  std::ofstream out(path, std::ios::binary);
  out << bytes;
  out.close();
  if (!out) {
    throw Error("cannot write {}: {}", path.string(), std::strerror(errno));
  }
}

void replace_private_file(const std::filesystem::path& path, std::string_view bytes) {
  using std::filesystem::perms;
  const ScratchFolder scratch(std::filesystem::absolute(path).parent_path());
  write_file(scratch / "new", bytes);
  std::filesystem::permissions(scratch / "new", perms::owner_read | perms::owner_write);
  move_durably(scratch / "new", path);
}

void move_durably(const std::filesystem::path& from, const std::filesystem::path& to) {
  sync(from);
  std::filesystem::rename(from, to);
  sync(std::filesystem::absolute(to).parent_path());
}

std::filesystem::path user_folder(const char* variable, const std::filesystem::path& fallback) {
  if (const auto folder = environment_variable(variable)) {
    return *folder;
  }
  if (const auto home = environment_variable("HOME")) {
    return *home / fallback;
  }
  throw InputError("neither {} nor HOME is set", variable);
}

std::filesystem::path sibling_program(std::string_view name) {
  return std::filesystem::read_symlink("/proc/self/exe").replace_filename(name);
}

FolderLock::FolderLock(const std::filesystem::path& folder) {
  if (std::filesystem::create_directories(folder)) {
    std::filesystem::permissions(folder, std::filesystem::perms::owner_all);
  }
  descriptor_ =
      open((folder / "emosweep.lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (descriptor_ < 0 || flock(descriptor_, LOCK_EX | LOCK_NB) != 0) {
    const int error = errno;
    close(descriptor_);
    throw InputError("cannot use {}: {}", folder.string(),
                     error == EWOULDBLOCK ? "another emosweep is running in it" : strerror(error));
  }
}

FolderLock::~FolderLock() {
  close(descriptor_);
}

ScratchFolder::ScratchFolder(const std::filesystem::path& parent) {
  std::filesystem::create_directories(parent);
  std::string name = std::filesystem::absolute(parent / scratch_prefix).string() + "XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw Error("cannot make a folder in {}: {}", parent.string(), std::strerror(errno));
  }
  path_ = name;
}

void ScratchFolder::remove_leftovers(const std::filesystem::path& parent) {
  std::error_code missing;
  for (const std::filesystem::path& path : std::filesystem::directory_iterator(parent, missing)) {
    if (path.filename().string().starts_with(scratch_prefix)) {
      std::filesystem::remove_all(path);
    }
  }
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace emosweep
