#include "cli/workers/worker_folder.h"

#include <gtest/gtest.h>

#include "common/base/environment.h"

namespace emosweep::cli {
namespace {

namespace fs = std::filesystem;

TEST(TemporaryWorkerFolder, ClearsAwayOnlyWhatThisMachinesKilledWorkersLeft) {
  const ScratchFolder parent;
  const TemporaryWorkerFolder running(parent.path());
  fs::create_directories(running.path() / "files");
  const fs::path root = running.path().parent_path();
  const fs::path killed = root.string() + "0";
  const fs::path elsewhere = parent / ("emosweep-worker@" + machine_name() + "2@0");
  const fs::path link = root.string() + "1";
  fs::copy(root, killed, fs::copy_options::recursive);
  fs::copy(root, elsewhere, fs::copy_options::recursive);
  const ScratchFolder other(parent.path());
  fs::create_directory_symlink(other.path(), link);

  const fs::path gone = TemporaryWorkerFolder(parent.path()).path().parent_path();
  EXPECT_FALSE(fs::exists(gone));
  EXPECT_FALSE(fs::exists(killed));
  for (const fs::path& kept : {running.path() / "files", elsewhere, link}) {
    EXPECT_TRUE(fs::exists(kept)) << kept;
  }
  EXPECT_TRUE(fs::is_empty(other.path()));
}

}  // namespace
}  // namespace emosweep::cli
