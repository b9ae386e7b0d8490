#include "scheduler/store/depot.h"

#include <algorithm>
#include <mutex>
#include <set>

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

void Depot::remove(const Digest& digest) const {
  if (Transaction transaction = database_.begin(); transaction.one("deletion_claim") == true) {
    store_.remove(digest);
  } else {
    transaction.rows("file_unpin", digest);
    transaction.commit();
  }
}

// The files go before their records do, so that a crash between leaves none that is not on record.
void Depot::clean_up() {
  const std::unique_lock lock(mutex_);
  Transaction transaction = database_.begin();
  if (transaction.one("deletion_claim") == false) {
    return;
  }
  for (const Json& digest : transaction.rows("files_forget")) {
    store_.remove(digest.get<Digest>());
  }
  transaction.commit();
}

Depot::Usage Depot::usage() {
  const std::scoped_lock lock(usage_mutex_);
  if (!usage_ || usage_->second.seconds() > 60) {
    Usage found;
    for (const auto& entry : std::filesystem::directory_iterator(folder_)) {
      std::error_code has_just_gone;
      if (const auto bytes = entry.file_size(has_just_gone); !has_just_gone) {
        found = {found.files + 1, found.bytes + bytes};
      }
    }
    usage_.emplace(found, Stopwatch());
  }
  return usage_->first;
}

std::vector<Digest> Depot::lost_files() const {
  const auto list_needed = [&] {
    return Json(database_.read().rows("needed_files")).get<std::set<Digest>>();
  };
  std::vector<Digest> lost;
  std::ranges::copy_if(list_needed(), std::back_inserter(lost),
                       [&](const Digest& digest) { return !has(digest); });
  if (!lost.empty()) {
    // A file may have been given up and deleted meanwhile.
    const std::set<Digest> needed = list_needed();
    std::erase_if(lost, [&](const Digest& digest) { return !needed.contains(digest); });
  }
  return lost;
}

}  // namespace emosweep
