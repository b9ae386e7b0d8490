// What a real Slurm of one node cannot be made to do quickly, with scripts in its programs' place.

#include <cstdlib>

#include <gmock/gmock.h>

#include "cli/slurm/pool.h"
#include "common/base/file.h"

namespace emosweep::cli {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::ThrowsMessage;

class ScriptedSlurm : public testing::Test {
 protected:
  void SetUp() override {
    fs::create_directory(folder / "jobs");
    install("sbatch", "id=$(($(ls jobs | wc -l) + 1)); echo PENDING >jobs/$id; echo $id");
    install("squeue",
            R"(for id in $(ls jobs); do echo "$id|$(cat jobs/$id)||None|$here/worker.sh"; done)");
    install("scancel", "for id; do :; done; echo CANCELLED >jobs/$id");
    setenv("PATH", (folder.path().string() + ":" + path_).c_str(), /*replace=*/1);
  }
  void TearDown() override { setenv("PATH", path_.c_str(), /*replace=*/1); }

  // It fails once if there is a file NAME.fails.
  void install(const std::string& name, const std::string& body) const {
    write_file(folder / name, R"(#!/bin/sh
here=${0%/*}; cd "$here"
if rm "$0.fails" 2>/dev/null; then echo timed out >&2; exit 1; fi
)" + body + "\n");
    fs::permissions(folder / name, fs::perms::owner_all);
  }

  fs::path job(int id) const { return folder / "jobs" / std::to_string(id); }

  // Many jobs wait.
  void look(const Json& workers = Json::array()) {
    pool.adjust(workers, parse_json(R"([{"sweep": 1, "device": null, "ranks": 1,
                                         "ready": [{"memory_mib": 1, "jobs": 99}]}])"));
  }

  // Its worker is seen in each of these states, and leaves.
  void complete(int id, int busy_slots, const std::vector<std::string>& states) {
    write_file(job(id), "RUNNING");
    for (const std::string& state : states) {
      Json worker = Capacity{.device = Device::cpu, .slots = 1, .units = 1, .memory_mib = 100};
      worker.update(
          {{"name", client.name_of_worker(id)}, {"state", state}, {"busy_slots", busy_slots}});
      look(Json::array({worker}));
    }
    end(id, "COMPLETED");
  }

  void end(int id, const std::string& state) {
    write_file(job(id), state);
    look();
  }

  ScratchFolder folder;
  SlurmClient client{{.name = "a", .folder = folder.path(), .minutes = 1, .grace_seconds = 60}};
  SlurmPool pool{client, {.allocations = 2, .poll_seconds = 0}};

 private:
  std::string path_ = std::getenv("PATH");
};

TEST_F(ScriptedSlurm, ThreeFailuresStopThePoolThoughAnotherIsPending) {
  look();
  look();
  end(1, "FAILED");
  end(2, "FAILED");
  EXPECT_THAT([&] { end(3, "FAILED"); }, ThrowsMessage<Error>(HasSubstr("3 is FAILED")));
  pool.release_all();
  EXPECT_EQ(read_file(job(4)), "CANCELLED\n");
  EXPECT_FALSE(fs::exists(job(5)));
}

TEST_F(ScriptedSlurm, ALimitOnSubmissionsDoesNotCostThePendingTheirPlace) {
  look();
  install("sbatch", "echo QOSMaxSubmitJobPerUserLimit >&2; exit 1");
  for (int time = 0; time < 4; ++time) {
    EXPECT_NO_THROW(look());
  }
}

TEST_F(ScriptedSlurm, AllocationsThatAchieveNothingHaveFailed) {
  look();
  complete(1, 0, {"ready"});
  complete(2, 0, {"ready"});
  complete(3, 1, {"out of service: no disk", "ready"});  // The count starts again.
  complete(4, 0, {"ready"});
  complete(5, 0, {});
  EXPECT_THAT([&] { complete(6, 1, {"ready", "out of service: no disk", "draining"}); },
              ThrowsMessage<Error>(HasSubstr("its worker was out of service: no disk")));
}

TEST_F(ScriptedSlurm, GivingBackOutlastsErrorsOrSaysWhatIsLeft) {
  write_file(job(1), "RUNNING");
  write_file(folder / "squeue.fails", "");
  write_file(folder / "scancel.fails", "");
  install("scancel", R"(case "$*" in *TERM*) echo COMPLETED >jobs/1; esac)");
  pool.release_all();
  EXPECT_EQ(read_file(job(1)), "COMPLETED\n");

  write_file(job(2), "RUNNING");
  install("scancel", "echo timed out >&2; exit 1");
  const SlurmClient hurried({.name = "a", .folder = folder.path()});
  EXPECT_THAT([&] { SlurmPool(hurried, {}).release_all(); },
              ThrowsMessage<Error>(HasSubstr("timed out; end them with `scancel 2`")));
}

}  // namespace
}  // namespace emosweep::cli
