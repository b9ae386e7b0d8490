#include "scheduler/store/depot.h"

#include <mutex>

#include "common/base/file.h"

namespace emosweep {

void Depot::adopt(const std::filesystem::path& file, const Digest& expected,
                  std::optional<UserId> uploader) {
  // The record also proves that the uploader had the file, so the digest is checked before it.
  if (const Digest found = Digest::of_file(file); found != expected) {
    throw InputError("the file's digest is {}, not {}", found.hex(), expected.hex());
  }
  const std::shared_lock lock(mutex_);
  Transaction transaction = database_.begin();
  transaction.rows("upload_insert", expected, uploader);
  transaction.commit();
  move_durably(file, path(expected));
}

Digest Depot::write(std::string_view bytes, UserId uploader) {
  const ScratchFolder folder(scratch_);
  write_file(folder / "new", bytes);
  Digest digest = Digest::of(bytes);
  adopt(folder / "new", digest, uploader);
  return digest;
}

Digest Depot::copy_in(const std::filesystem::path& file) {
  const ScratchFolder folder(scratch_);
  std::filesystem::copy_file(file, folder / "copy");
  Digest digest = Digest::of_file(folder / "copy");
  adopt(folder / "copy", digest, std::nullopt);
  return digest;
}

// The files go before their records do, so that a crash between leaves none that is not on record.
void Depot::clean_up() {
  const std::unique_lock lock(mutex_);
  Transaction transaction = database_.begin();
  for (const Json& digest : transaction.rows("files_forget")) {
    remove(digest.get<Digest>());
  }
  transaction.commit();
}

}  // namespace emosweep
