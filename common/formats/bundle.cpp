#include "common/formats/bundle.h"

#include <algorithm>
#include <fstream>

#include "common/base/error.h"
#include "common/formats/archive.h"
#include "common/formats/limits.h"
#include "common/formats/text.h"

namespace emosweep {
namespace {

namespace fs = std::filesystem;

// Also what macOS and spreadsheets leave beside a file.
bool is_hidden(const fs::path& name) {
  return std::ranges::any_of(name, [](const fs::path& part) {
    return part == "__MACOSX" ||
           (part.native().find_first_of(".~") == 0 && part != "." && part != "..");
  });
}

bool is_packed(const fs::path& name) {
  const std::string extension = fold_case(name.extension().native());
  return extension == ".zip" || (extension == ".gz" && name.stem().extension() != ".tar");
}

// Real text packs to about a fifth.
std::uint64_t most_unpacked(const fs::path& archive) {
  return (std::uint64_t{64} << 20U) + 100 * fs::file_size(archive);
}

}  // namespace

std::string BundledFile::head() const {
  std::string bytes(512, '\0');
  bytes.resize(std::ifstream(path, std::ios::binary).read(bytes.data(), bytes.size()).gcount());
  return bytes;
}

Source BundledFile::read(std::uint64_t max_bytes) const {
  if (fs::file_size(path) > max_bytes) {
    throw InputError("{} is larger than the limit of {} MiB", shown, max_bytes >> 20U);
  }
  return {shown, read_file(path)};
}

Bundle::Bundle(const fs::path& path, const std::string& shown, Filter is_wanted)
    : shown_(shown), is_wanted_(std::move(is_wanted)) {
  BundledFile top{{}, shown, path};
  try {
    if (!fs::is_directory(path) && !fs::is_regular_file(path)) {
      write_file(top.path = new_scratch_file(), read_file(path, max_text_file_bytes));
    }
    if (fs::is_directory(path)) {
      add_folder(top);
    } else if (Archive::is_one(top.head())) {
      add_archive(top, 1);
    } else {
      top.name = fs::path(shown).filename();
      files_.push_back(top);
    }
  } catch (const fs::filesystem_error& error) {
    throw InputError("cannot read {}: {}", error.path1().string(), error.code().message());
  }
  std::ranges::stable_sort(files_, {}, &BundledFile::name);
}

void Bundle::add_folder(const BundledFile& folder) {
  const auto options = fs::directory_options::follow_directory_symlink |
                       fs::directory_options::skip_permission_denied;
  for (fs::recursive_directory_iterator next(folder.path, options), end; next != end; ++next) {
    const fs::path name = next->path().lexically_relative(folder.path);
    if (is_hidden(name) || next.depth() >= max_folder_depth) {
      next.disable_recursion_pending();
    }
    if (takes(name) && next->is_regular_file()) {
      add({name, fs::path(folder.shown) / name, next->path()}, 0);
    }
  }
}

void Bundle::add_archive(const BundledFile& file, int depth) {
  if (depth > max_archive_depth) {
    throw InputError("{}: archives are nested more than {} deep", file.shown, max_archive_depth);
  }
  if (depth == 1) {
    allowance_ = most_unpacked(file.path);
  }
  const auto check = [&](std::uint64_t bytes, std::uint64_t room) {
    if (bytes > room) {
      throw InputError("{} unpacks to more than 100 times its size, or to more than {} GiB",
                       file.shown, max_unpacked_bytes >> 30U);
    }
    return bytes;
  };
  Archive archive(file.path, file.shown);
  while (const auto entry = archive.next()) {
    if (entry->name == "[Content_Types].xml" || entry->name == "content.xml") {
      throw InputError("{} is a spreadsheet; save it as CSV in UTF-8", file.shown);
    }
    const fs::path inner = fs::path(entry->name).relative_path().lexically_normal();
    if (!takes(file.name / inner) || entry->name.empty()) {
      allowance_ -= check(entry->is_free_to_skip ? 0 : entry->declared_bytes, allowance_);
      continue;
    }
    const std::uint64_t room = std::min(allowance_, max_unpacked_bytes - unpacked_);
    const fs::path path = new_scratch_file();
    check(entry->declared_bytes, room);
    const std::uint64_t size = check(archive.unpack(path, room), room);
    allowance_ -= size;
    unpacked_ += size;
    add({file.name / inner, fs::path(file.shown) / inner, path}, depth);
  }
}

void Bundle::add(const BundledFile& file, int depth) {
  if (is_packed(file.name)) {
    add_archive(file, depth + 1);
  } else {
    files_.push_back(file);
  }
}

bool Bundle::takes(const fs::path& name) {
  if (++names_seen_ > max_files) {
    throw InputError("{} holds more than {} files", shown_, max_files);
  }
  return !is_hidden(name) && (is_packed(name) || is_wanted_(name));
}

fs::path Bundle::new_scratch_file() {
  return (scratch_ ? *scratch_ : scratch_.emplace()) / std::to_string(names_seen_);
}

}  // namespace emosweep
