#include "cli/backup/backup_view.h"

#include <algorithm>

#include "cli/output.h"
#include "cli/progress_line.h"
#include "common/base/words.h"

namespace emosweep::cli {
namespace {

std::uint64_t total_bytes(const Manifest::Sizes& files) {
  std::uint64_t total = 0;
  for (const auto& file : files) {
    total += file.second;
  }
  return total;
}

}  // namespace

Json describe(const std::filesystem::path& file, const Manifest& manifest) {
  return {{"backup", file},
          {"taken_at", manifest.taken_at},
          {"files", manifest.objects.size() - 1},
          {"bytes", total_bytes(manifest.objects)},
          {"lost", manifest.lost}};
}

std::string summarise(const std::filesystem::path& file, const Manifest& manifest) {
  return fmt::format("{}, of {} UTC: the database and {}, {} in all.", file.string(),
                     moment(manifest.taken_at), count_of(manifest.objects.size() - 1, "file"),
                     spell_bytes(total_bytes(manifest.objects)));
}

void work_through(const Manifest::Sizes& files, const std::string& doing,
                  const std::stop_token& stop, const std::function<void(const Digest&)>& work) {
  const double total = std::max<std::uint64_t>(1, total_bytes(files));
  ProgressLine line;
  for (double done = 0; const auto& [digest, size] : files) {
    if (stop.stop_requested()) {
      throw Error("interrupted");
    }
    if (line.is_terminal()) {
      line.show(done / total, fmt::format("{} {}", doing, spell_bytes(total)), "");
    }
    work(digest);
    done += size;
  }
}

}  // namespace emosweep::cli
