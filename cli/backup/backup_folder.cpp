#include "cli/backup/backup_folder.h"

#include <algorithm>
#include <set>
#include <span>

#include "common/base/file.h"
#include "common/base/words.h"

namespace emosweep::cli {

EMOSWEEP_JSON(Manifest, server, taken_at, migrations, database, objects, lost)

namespace {

namespace fs = std::filesystem;

constexpr int format = 1;
constexpr auto mark = "emosweep-backups.txt";
constexpr auto mark_text =
    "Each backup-N.json here is a backup, and they share objects/.\n"
    "`emosweep restore` takes this folder, for the latest, or one of those files.\n";
constexpr std::string_view prefix = "backup-";

// Of "backup-12.json".
std::optional<int> number_of(const fs::path& file) {
  const std::string stem = file.stem();
  return stem.starts_with(prefix) && file.extension() == ".json"
             ? parse_number<int>(stem.substr(prefix.size()))
             : std::nullopt;
}

}  // namespace

BackupFolder BackupFolder::open(const fs::path& path) {
  const bool is_manifest = fs::is_regular_file(path) && number_of(path);
  BackupFolder folder(is_manifest ? fs::absolute(path).parent_path() : path);
  if (!fs::exists(folder.path_ / mark)) {
    throw InputError("{} was not made by `emosweep backup`", path.string());
  }
  folder.named_ = is_manifest ? std::optional(path) : std::nullopt;
  return folder;
}

BackupFolder BackupFolder::make(const fs::path& path) {
  std::error_code error;
  if (fs::create_directories(path, error)) {
    fs::permissions(path, fs::perms::owner_all);
  } else if (error) {
    throw InputError("cannot make the folder {}: {}", path.string(), error.message());
  }
  if (!fs::exists(path / mark)) {
    // The top of a volume has that one from the start.
    if (std::ranges::any_of(fs::directory_iterator(path), [](const fs::path& entry) {
          return entry.filename() != "lost+found";
        })) {
      throw InputError("{} is neither empty nor a folder of backups", path.string());
    }
    write_file(path / mark, mark_text);
  }
  if (fs::create_directory(path / "objects")) {
    fs::permissions(path / "objects", fs::perms::owner_all);
  }
  return BackupFolder(path);
}

fs::path BackupFolder::object(const Digest& digest) const {
  return path_ / "objects" / digest.hex();
}

std::optional<std::uint64_t> BackupFolder::size_of(const Digest& digest) const {
  return fs::exists(object(digest)) ? std::optional(fs::file_size(object(digest))) : std::nullopt;
}

std::vector<fs::path> BackupFolder::manifests() const {
  std::vector<fs::path> files(fs::directory_iterator(path_), {});
  std::erase_if(files, [](const fs::path& file) { return !number_of(file); });
  std::ranges::sort(files, {}, number_of);
  return files;
}

fs::path BackupFolder::chosen() const {
  const std::vector<fs::path> all = manifests();
  if (all.empty()) {
    throw InputError("no backup into {} has been finished", path_.string());
  }
  return named_.value_or(all.back());
}

fs::path BackupFolder::add(const Manifest& manifest) const {
  const std::vector<fs::path> all = manifests();
  const int number = all.empty() ? 1 : *number_of(all.back()) + 1;
  fs::path file = path_ / fmt::format("{}{}.json", prefix, number);
  Json stored = manifest;
  stored["format"] = format;
  replace_private_file(file, dump_json(stored) + "\n");
  return file;
}

void BackupFolder::keep_only(int count) const {
  const std::vector<fs::path> all = manifests();
  const std::size_t spare = all.size() - std::min<std::size_t>(count, all.size());
  std::set<std::string> needed;
  for (const fs::path& file : std::span(all).subspan(spare)) {
    for (const auto& entry : read_manifest(file).objects) {
      needed.insert(entry.first.hex());
    }
  }
  for (const fs::path& file : std::span(all).first(spare)) {
    fs::remove(file);
  }
  for (const fs::path& file : fs::directory_iterator(path_ / "objects")) {
    if (const std::string name = file.filename(); Digest::is_one(name) && !needed.contains(name)) {
      fs::remove(file);
    }
  }
}

Manifest read_manifest(const fs::path& file) {
  const std::string text = read_file(file);
  int its_format = 0;
  try {
    const Json stored = parse_json(text);
    if (stored.at("format").get_to(its_format) == format) {
      Manifest manifest = stored;
      std::ignore = manifest.objects.at(manifest.database);
      return manifest;
    }
  } catch (const std::exception& error) {
    throw InputError("{} is damaged: {}", file.string(), error.what());
  }
  throw InputError("{} has format {}, and this emosweep reads {}; use the release that made it",
                   file.string(), its_format, format);
}

bool copy_checked(const fs::path& from, const fs::path& to, const Digest& expected,
                  const fs::path& scratch) {
  const fs::path copy = scratch / "copy";
  if (std::error_code error; !fs::copy_file(from, copy, error)) {
    throw Error("cannot copy {} to {}: {}", from.string(), to.string(), error.message());
  }
  fs::permissions(copy, fs::perms::owner_read | fs::perms::owner_write);
  if (Digest::of_file(copy) != expected) {
    fs::remove(copy);
    return false;
  }
  move_durably(copy, to);
  return true;
}

}  // namespace emosweep::cli
