#include "common/files/file_store.h"

#include "common/base/file.h"

namespace emosweep {

FileStore::FileStore(const std::filesystem::path& folder)
    : folder_(std::filesystem::absolute(folder)) {
  if (std::filesystem::create_directories(folder_)) {
    std::filesystem::permissions(folder_, std::filesystem::perms::owner_all);
  }
}

void FileStore::adopt(const std::filesystem::path& file, const Digest& expected) const {
  if (const Digest found = Digest::of_file(file); found != expected) {
    throw InputError("the file's digest is {}, not {}", found.hex(), expected.hex());
  }
  move_durably(file, path(expected));
}

Digest FileStore::write(std::string_view bytes, const std::filesystem::path& scratch) const {
  const ScratchFolder folder(scratch);
  write_file(folder / "new", bytes);
  Digest digest = Digest::of(bytes);
  move_durably(folder / "new", path(digest));
  return digest;
}

Digest FileStore::copy_in(const std::filesystem::path& file,
                          const std::filesystem::path& scratch) const {
  const ScratchFolder folder(scratch);
  std::filesystem::copy_file(file, folder / "copy");
  Digest digest = Digest::of_file(folder / "copy");
  move_durably(folder / "copy", path(digest));
  return digest;
}

}  // namespace emosweep
