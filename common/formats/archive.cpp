#include "common/formats/archive.h"

#include <array>
#include <cerrno>
#include <clocale>
#include <cstring>
#include <fstream>

#include <archive.h>
#include <archive_entry.h>

#include "common/base/error.h"

namespace emosweep {
namespace {

// libarchive gives names in the thread's locale, and none that the "C" locale cannot spell.
class Utf8Locale {
 public:
  Utf8Locale() = default;
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() { uselocale(before_); }

 private:
  static inline const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  locale_t before_ = uselocale(utf8);
};

}  // namespace

struct Archive::State {
  [[noreturn]] void refuse() const {
    const char* reason = archive_error_string(reader.get());
    throw InputError("{} cannot be unpacked: {}", name,
                     reason != nullptr ? reason : "it is cut off or damaged");
  }

  std::string name;
  Utf8Locale locale;
  std::unique_ptr<archive, decltype(&archive_read_free)> reader{archive_read_new(),
                                                                archive_read_free};
};

bool Archive::is_one(std::string_view head) {
  constexpr std::size_t tar_mark = 257;
  return head.starts_with("PK\x03\x04") || head.starts_with("\x1f\x8b") ||
         (head.size() > tar_mark && head.substr(tar_mark).starts_with("ustar") &&
          head.find('\0') < tar_mark);
}

Archive::Archive(const std::filesystem::path& path, std::string name)
    : state_(std::make_unique<State>(std::move(name))) {
  archive* reader = state_->reader.get();
  archive_read_support_filter_gzip(reader);
  archive_read_support_format_tar(reader);
  archive_read_support_format_zip_seekable(reader);
  archive_read_support_format_raw(reader);
  if (archive_read_open_filename(reader, path.c_str(), 1 << 16) != ARCHIVE_OK) {
    state_->refuse();
  }
}

Archive::~Archive() = default;

std::optional<Archive::Entry> Archive::next() {
  archive* reader = state_->reader.get();
  archive_entry* entry = nullptr;
  const int status = archive_read_next_header(reader, &entry);
  if (status == ARCHIVE_EOF) {
    return std::nullopt;
  }
  if (status < ARCHIVE_WARN) {
    state_->refuse();
  }
  const bool is_plain = archive_filter_code(reader, 0) == ARCHIVE_FILTER_NONE;
  if (archive_format(reader) == ARCHIVE_FORMAT_RAW) {
    // A zip that has lost its directory, which is at its end, is of no other format.
    if (is_plain) {
      state_->refuse();
    }
    return Entry{std::filesystem::path(state_->name).stem()};
  }
  const char* name = archive_entry_pathname(entry);
  const bool is_file = archive_entry_filetype(entry) == AE_IFREG && name != nullptr;
  return Entry{is_file ? name : "", static_cast<std::uint64_t>(archive_entry_size(entry)),
               is_plain};
}

std::uint64_t Archive::unpack(const std::filesystem::path& to, std::uint64_t max_bytes) {
  std::ofstream out(to, std::ios::binary);
  std::uint64_t size = 0;
  for (std::array<char, 1 << 16> piece{}; size <= max_bytes;) {
    const la_ssize_t count = archive_read_data(state_->reader.get(), piece.data(), piece.size());
    if (count < 0) {
      state_->refuse();
    }
    if (count == 0) {
      break;
    }
    out.write(piece.data(), count);
    size += count;
  }
  if (!out.flush()) {
    throw Error("cannot write {}: {}", to.string(), std::strerror(errno));
  }
  return size;
}

}  // namespace emosweep
