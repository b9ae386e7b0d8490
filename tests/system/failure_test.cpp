#include <thread>

#include <sys/resource.h>

#include "cli/server/postgres.h"
#include "tests/system/stack.h"

namespace emosweep {
namespace {

using testing::AllOf;
using testing::HasSubstr;

void wait_until_gone(const std::vector<pid_t>& processes) {
  ASSERT_FALSE(processes.empty());
  wait_until("the processes are gone", [&] { return std::ranges::none_of(processes, is_alive); });
}

class Failure : public System {
 protected:
  void wait_for_attempt(int number) const {
    wait_until("the job runs again", [&] { return job(3)["attempts"] == number; });
  }
  void wait_for_log(const std::string& text) const {
    wait_until("the log says " + text, [&] { return emosweep({"logs", "3"}).out.contains(text); });
  }
  std::string reason_of_attempt(int number) const {
    return job(3)["history"][number - 1]["reason"];
  }
};

TEST_F(Failure, CancellingEndsTheRanksAndFreesTheirSlots) {
  start();
  start_endless_job(/*ranks=*/2);
  const std::vector<pid_t> ranks = up->trainers();
  EXPECT_EQ(ranks.size(), 2);
  EXPECT_EQ(ask({"cancel", "1"})["state"], "cancelled");
  wait_until_gone(ranks);
  EXPECT_EQ(ask({"submit", sweep_file("resources: {ranks: 2}"), "--wait"})["state"], "succeeded");
}

TEST_F(Failure, ARankThatDiesOrHangsEndsItsWholeAttemptAndTheJobResumes) {
  start({"--slots", "2", "--lease", "1.5", "--hang", "4", "--checkpoint", "0.2"});
  start_endless_job(/*ranks=*/2);
  for (int attempt = 1;
       const auto& [signal, reason] : {std::pair{SIGKILL, "the trainer was ended by SIGKILL"},
                                       {SIGSTOP, "no sign of life for 4 s"}}) {
    wait_for_checkpoint(3);
    const std::vector<pid_t> ranks = up->trainers();
    kill(ranks.at(1), signal);
    wait_until_gone(ranks);
    wait_for_attempt(attempt + 1);
    EXPECT_THAT(reason_of_attempt(attempt++), HasSubstr(reason));
  }
  wait_for_log("resuming epoch");
}

TEST_F(Failure, AJobThatKeepsCrashingFailsWithItsErrorAndLogAndOnlyItIsRetried) {
  start({"--slots", "1", "--lease", "1"});
  start_endless_job();
  for (int attempt = 1; attempt <= 4; ++attempt) {
    wait_for_attempt(attempt);
    wait_until("it has a trainer", [&] { return !up->trainers().empty(); });
    kill(up->trainers().at(0), SIGKILL);
  }
  const Ran watched = emosweep({"watch", "1"});
  EXPECT_EQ(watched.code, 1);
  const auto explains =
      AllOf(HasSubstr("the trainer was ended by SIGKILL"), HasSubstr("The end of its log"));
  EXPECT_THAT(watched.err, explains);
  EXPECT_THAT(emosweep({"show", "3"}).out, explains);

  EXPECT_EQ(ask({"retry", "1"})["retried"], 1);
  wait_for_attempt(5);
  EXPECT_EQ(job(2)["attempts"], 1);
}

TEST_F(Failure, AJobThatDivergesIsNeverRetriedAndNeverBest) {
  start();
  std::string rows;
  for (int id = 0; id < 10; ++id) {
    rows += dump_json({{"dialogue", id},
                       {"speaker", "A"},
                       {"text", ""},
                       {"label", id % 2},
                       {"vector", {3e38, -3e38}}}) +
            "\n";
  }
  write_file(home / "nan.jsonl", rows);
  ask({"dataset", "add", "vast", home / "nan.jsonl"});
  write_file(home / "nan.yaml",
             "{dataset: vast, model: emotionic, settings: {heads: 1, hidden_size: 4}}");
  EXPECT_EQ(emosweep({"submit", home / "nan.yaml", "--wait"}).code, 1);
  EXPECT_EQ(ask({"retry", "1"})["retried"], 0);
  EXPECT_EQ(job(2)["state"], "diverged");
  EXPECT_EQ(job(2)["attempts"], 1);
  EXPECT_EQ(ask({"report", "1"})["rows"][0]["best_job"], nullptr);
}

TEST_F(Failure, RunningOutOfMemoryRetriesWithSmallerMicroBatches) {
  start({"--slots", "0"});
  std::string rows = "dialogue,speaker,text,label,split\n1,A,Hi,x,dev\n2,A,Hi,x,test\n";
  for (int row = 0; row < 32'000; ++row) {
    rows += fmt::format("{},A,{},{},train\n", row / 1000, row, row % 2 == 0 ? "x" : "y");
  }
  write_file(home / "long.csv", rows);
  ask({"dataset", "add", "long", home / "long.csv"});
  // The batch's attention takes 2 GB at once.
  ask({"submit", sweep_file(), "--set", "dataset=long", "--set", "batch_size=32", "--set",
       "epochs=1", "--set", "recurrence=none"});
  const Service lender(worker("worker"));
  const rlimit limit{1 << 30, 1 << 30};
  wait_until("the job ends", [&] {
    for (const pid_t trainer : children_of(lender.id())) {
      prlimit(trainer, RLIMIT_DATA, &limit, nullptr);
    }
    return job(3)["progress"] == 1 && job(3)["state"] != "running";
  });
  EXPECT_EQ(job(3)["state"], "succeeded");
  EXPECT_EQ(reason_of_attempt(1), "it ran out of memory; its micro-batches are halved");
}

TEST_F(Failure, AKilledWorkerLeavesNoRankAndAStoppedOneTakesACheckpoint) {
  start({"--slots", "0", "--lease", "2"});
  Service first(worker("first"));
  start_endless_job(/*ranks=*/2);
  const std::vector<pid_t> ranks = first.trainers();
  first.stop(SIGKILL);
  wait_until_gone(ranks);
  wait_until("the job is queued", [&] { return job(3)["state"] == "queued"; });
  EXPECT_EQ(reason_of_attempt(1), "its worker fell silent");

  Service second(worker("second"));
  wait_until("the job trains again",
             [&] { return job(3)["attempts"] == 2 && !job(3)["metrics"].empty(); });
  EXPECT_TRUE(second.stop(SIGTERM).succeeded());
  EXPECT_EQ(reason_of_attempt(2), "it was asked to give way");
  EXPECT_NE(job(3)["history"][1]["checkpoint"], nullptr);
}

TEST_F(Failure, AFrozenWorkerThatReturnsEndsItsRanksAndRejoins) {
  start({"--slots", "0", "--lease", "1.5"});
  const Service frozen(worker("frozen"));
  start_endless_job();
  const std::vector<pid_t> ranks = frozen.trainers();
  kill(frozen.id(), SIGSTOP);
  const Service other(worker("other"));
  wait_for_attempt(2);
  kill(frozen.id(), SIGCONT);
  wait_until_gone(ranks);
  wait_until("it is back", [&] { return ask({"workers"})[0]["state"] == "ready"; });
  EXPECT_EQ(job(3)["attempts"], 2);
  EXPECT_EQ(job(3)["state"], "running");
}

TEST_F(Failure, AJobTrainsOnAndLosesNothingWhileItsSchedulerAndPostgresAreAway) {
  const cli::EmbeddedPostgres postgres(home.path());
  Service first(scheduler(postgres.address()));
  use(first);
  const std::string url = first.url();
  const Service lender(worker("worker", {}, url));
  ask({"submit", sweep_file(), "--set", "epochs=300", "--set", "patience=0"});
  wait_until("the job trains", [&] { return !job(3)["metrics"].empty(); });

  kill(std::stoi(read_file(home / "postgres/postmaster.pid")), SIGQUIT);
  first.stop(SIGKILL);
  wait_until("the trainer is done", [&] { return lender.trainers().empty(); });
  const Command again = scheduler(postgres.address(), {"--port", port_of(url)});
  wait_until("PostgreSQL is back", [&] {
    return std::filesystem::exists(home / "postgres/postmaster.pid") &&
           read_file(home / "postgres/postmaster.pid").contains("ready");
  });
  Service second(again);
  second.url();
  EXPECT_EQ(ask({"watch", "1"})["state"], "succeeded");
  EXPECT_EQ(job(3)["attempts"], 1);
  const auto is_epoch = [](const Json& entry) {
    return entry["line"].get<std::string>().starts_with("epoch");
  };
  EXPECT_EQ(std::ranges::count_if(ask({"logs", "3"}), is_epoch), 300);

  const Ran rival = run(scheduler(postgres.address(), {"--port", "0", "--dir", home / "rival"}));
  EXPECT_EQ(rival.code, 2);
  EXPECT_THAT(rival.err, HasSubstr("another scheduler is running on this database"));
}

TEST_F(Failure, AFullDiskKeepsTheLastGoodCheckpointAndSaysSo) {
  SKIP_WITHOUT_NAMESPACES();
  start({"--slots", "0", "--lease", "1"});
  Service lender(on_a_small_disk(worker("small", {"--checkpoint", "0.2"}), home / "small"));
  start_endless_job();
  wait_for_checkpoint(3);
  wait_until("a checkpoint fails", [&] {
    const FullDisk full(lender.id(), home / "small");
    std::this_thread::sleep_for(std::chrono::milliseconds(500));
    return emosweep({"logs", "3"}).out.contains("the last one stands: cannot");
  });
  lender.stop(SIGKILL);
  const Service other(worker("other"));
  wait_for_log("resuming epoch");
}

TEST_F(Failure, AResultWaitsForRoomOnTheSchedulersDisk) {
  SKIP_WITHOUT_NAMESPACES();
  const cli::EmbeddedPostgres postgres(home.path());
  Service small(on_a_small_disk(scheduler(postgres.address()), home / "data"));
  use(small);
  const Service lender(worker("worker", {}, small.url()));
  {
    const FullDisk full(small.id(), home / "data");
    ask({"submit", sweep_file()});
    wait_until("the log says why",
               [&] { return emosweep({"logs", "2"}).out.contains("No space left"); });
  }
  EXPECT_EQ(ask({"watch", "1"})["state"], "succeeded");
  EXPECT_EQ(job(2)["attempts"], 1);
}

TEST_F(Failure, AKilledUpLeavesNothingRunningAndStartsAgainWithAllItHad) {
  start();
  start_endless_job();
  const std::string token = read_file(home / "data/admin.token");
  const std::vector<pid_t> children = children_of(up->id());
  EXPECT_EQ(children.size(), 4) << "PostgreSQL, the job's trainer and two that wait";
  up->stop(SIGKILL);
  start();
  wait_until_gone(children);
  EXPECT_EQ(read_file(home / "data/admin.token"), token);
  wait_until("the job runs again", [&] { return job(3)["attempts"] == 2; });

  const std::vector<pid_t> successors = children_of(up->id());
  EXPECT_TRUE(up->stop(SIGINT).succeeded());
  EXPECT_TRUE(std::ranges::none_of(successors, is_alive));
}

TEST_F(Failure, UpLeavesAloneWhatItFindsInItsFolder) {
  const Words theirs{"data/incoming/notes", "data/worker/attempts/notes", "other/postgres/notes"};
  for (const std::string& file : theirs) {
    std::filesystem::create_directories((home / file).parent_path());
    write_file(home / file, "mine");
  }
  start();
  ask({"submit", sweep_file(), "--wait"});
  EXPECT_THAT(emosweep({"up", "--dir", home / "other", "--port", "0"}).err,
              HasSubstr("was not made by emosweep"));
  for (const std::string& file : theirs) {
    EXPECT_EQ(read_file(home / file), "mine");
  }
}

}  // namespace
}  // namespace emosweep
