#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/base/file.h"
#include "common/formats/source.h"

namespace emosweep {

struct BundledFile {
  std::filesystem::path name;  // From the bundle's top, with an archive as a folder.
  std::string shown;           // What messages call it.
  std::filesystem::path path;  // Where its bytes are.

  // Enough of the first bytes to tell its format by.
  std::string head() const;
  // Throws InputError.
  Source read(std::uint64_t max_bytes) const;
};

// The files of a folder or an archive, with those of the zips inside it; or one file, or a pipe.
// Hidden files are left out. What is unpacked goes into a scratch folder, under numbers.
class Bundle {
 public:
  using Filter = std::function<bool(const std::filesystem::path& name)>;

  // A file on its own is taken whatever `is_wanted` says. Throws InputError.
  Bundle(const std::filesystem::path& path, const std::string& shown, Filter is_wanted);

  // In the order of their names.
  const std::vector<BundledFile>& files() const { return files_; }

 private:
  void add_folder(const BundledFile& folder);
  void add_archive(const BundledFile& file, int depth);
  void add(const BundledFile& file, int depth);
  bool takes(const std::filesystem::path& name);
  std::filesystem::path new_scratch_file();

  std::string shown_;
  Filter is_wanted_;
  std::optional<ScratchFolder> scratch_;
  int names_seen_ = 0;
  std::uint64_t allowance_ = 0;  // The bytes that the archive in hand may still unpack to.
  std::uint64_t unpacked_ = 0;
  std::vector<BundledFile> files_;
};

}  // namespace emosweep
