// A model folder as one download.

#include <ctime>
#include <fstream>
#include <memory>

#include <archive.h>
#include <archive_entry.h>

#include "common/base/file.h"
#include "common/files/model_folder.h"
#include "scheduler/api/rest/handlers.h"

namespace emosweep {
namespace {

namespace fs = std::filesystem;

// Nothing is compressed, since weights hardly shrink.
class ZipWriter {
 public:
  explicit ZipWriter(const fs::path& file) {
    check(archive_write_set_format_zip(zip_.get()));
    check(archive_write_zip_set_compression_store(zip_.get()));
    check(archive_write_open_filename(zip_.get(), file.c_str()));
  }

  void add(const fs::path& name, const fs::path& file) {
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                              archive_entry_free);
    archive_entry_set_pathname(entry.get(), name.c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
    archive_entry_set_mtime(entry.get(), std::time(nullptr), 0);
    std::int64_t left = fs::file_size(file);
    archive_entry_set_size(entry.get(), left);
    check(archive_write_header(zip_.get(), entry.get()));
    std::ifstream in(file, std::ios::binary);
    std::vector<char> chunk(1 << 20);
    while (const std::int64_t size = in.read(chunk.data(), std::ssize(chunk)).gcount()) {
      left -= check(archive_write_data(zip_.get(), chunk.data(), size));
    }
    if (left != 0) {
      throw Error("cannot read all of {}", name.string());
    }
  }

  void close() { check(archive_write_close(zip_.get())); }

 private:
  std::int64_t check(std::int64_t result) const {
    if (result < 0) {
      throw Error("cannot write the archive: {}", archive_error_string(zip_.get()));
    }
    return result;
  }

  std::unique_ptr<archive, decltype(&archive_write_free)> zip_{archive_write_new(),
                                                               archive_write_free};
};

Response get_model_archive(const Call& call) {
  const Json model = [&] {
    Transaction transaction = call.services.database.begin();
    return describe_model(call, transaction, call.subject);
  }();
  const ModelCard card = model.at("card");
  const fs::path folder = "model-" + dump_json(card.provenance.at("job"));
  const auto scratch = std::make_shared<ScratchFolder>(call.services.files.scratch());
  write_file(*scratch / ModelCard::file, dump_json(card, 2) + "\n");

  ZipWriter zip(*scratch / "model.zip");
  zip.add(folder / ModelCard::file, *scratch / ModelCard::file);
  for (const auto& [name, place] : card.files()) {
    zip.add(folder / place, call.services.files.path(model.at("files").at(name).get<Digest>()));
  }
  zip.close();
  Response response = file_response(*scratch / "model.zip", "application/zip");
  response.owner = scratch;
  return as_download(std::move(response), folder.string() + ".zip");
}

}  // namespace

Handlers model_archive_handlers() {
  return {{"get_model_archive", get_model_archive}};
}

}  // namespace emosweep
