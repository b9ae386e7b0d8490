#include "common/formats/parquet.h"

#include "common/base/error.h"
#include "common/base/file.h"
#include "common/formats/limits.h"
#include "common/process/child.h"

namespace emosweep {

Source parquet_as_json(const std::filesystem::path& path, const std::string& name) {
  Source source{name, "["};
  std::string complaint;
  const auto add_row = [&](std::string_view row) {
    source.bytes.append(source.bytes.size() > 1 ? "," : "").append(row);
    if (source.bytes.size() > max_feature_file_bytes) {
      throw InputError("{} holds more than the limit of {} MiB", name,
                       max_feature_file_bytes >> 20U);
    }
  };
  const Exit exit = Child({sibling_program("emosweep-parquet"), {std::filesystem::absolute(path)}})
                        .wait(add_row, [&](std::string_view line) { complaint = line; });
  if (!exit.succeeded()) {
    throw InputError("{} cannot be read as Parquet: {}", name,
                     complaint.empty() ? "its reader " + exit.describe() : complaint);
  }
  source.bytes += ']';
  return source;
}

}  // namespace emosweep
