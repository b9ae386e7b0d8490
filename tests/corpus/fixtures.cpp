#include "tests/corpus/fixtures.h"

#include <clocale>
#include <cstring>

#include <archive.h>
#include <archive_entry.h>

#include "common/base/file.h"
#include "common/job/task.h"
#include "common/job/tensor_index.h"

namespace emosweep {
namespace {

std::string pack(const Tree& files, int format, int filter) {
  const ScratchFolder folder;
  const std::string before = std::setlocale(LC_CTYPE, nullptr);
  std::setlocale(LC_CTYPE, "C.UTF-8");  // So that names are marked as UTF-8.
  archive* writer = archive_write_new();
  archive_write_set_format(writer, format);
  archive_write_add_filter(writer, filter);
  archive_write_open_filename(writer, (folder / "packed").c_str());
  for (const auto& [name, bytes] : files) {
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, name.c_str());
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_entry_set_size(entry, bytes.size());
    archive_write_header(writer, entry);
    archive_write_data(writer, bytes.data(), bytes.size());
    archive_entry_free(entry);
  }
  archive_write_free(writer);
  std::setlocale(LC_CTYPE, before.c_str());
  return read_file(folder / "packed");
}

}  // namespace

Corpus read(const std::string& bytes, const ReadOptions& options, const std::string& name) {
  const ScratchFolder folder;
  write_file(folder / name, bytes);
  return read_corpus(folder / name, options, name);
}

Corpus read_folder(const Tree& files, const ReadOptions& options) {
  const ScratchFolder folder;
  for (const auto& [name, bytes] : files) {
    std::filesystem::create_directories((folder / name).parent_path());
    write_file(folder / name, bytes);
  }
  return read_corpus(folder.path(), options, "data");
}

std::string zip(const Tree& files) {
  return pack(files, ARCHIVE_FORMAT_ZIP, ARCHIVE_FILTER_NONE);
}

std::string tar_gz(const Tree& files) {
  return pack(files, ARCHIVE_FORMAT_TAR_PAX_RESTRICTED, ARCHIVE_FILTER_GZIP);
}

std::string gzip(const std::string& bytes) {
  return pack({{"data", bytes}}, ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_GZIP);
}

std::vector<float> vectors_of(const Corpus& corpus) {
  const ScratchFolder folder;
  write_file(folder / "vectors", corpus.vectors);
  const StoredTensor stored = read_tensor_index(folder / "vectors").at(features_tensor);
  std::vector<float> numbers(stored.shape.at(0) * stored.shape.at(1));
  std::memcpy(numbers.data(), &corpus.vectors[stored.begin], numbers.size() * sizeof(float));
  return numbers;
}

}  // namespace emosweep
