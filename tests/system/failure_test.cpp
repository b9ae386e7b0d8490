#include "cli/postgres.h"
#include "common/files/token.h"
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
  Command worker(const std::string& url, const std::string& folder) const {
    return command({"worker", "--join", url, "--token-file", home / "data/admin.token", "--dir",
                    home / folder, "--slots", "2"});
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

TEST_F(Failure, ARankThatDiesFailsItsJobWhichShowsItsErrorAndLog) {
  start();
  start_endless_job(/*ranks=*/2);
  const std::vector<pid_t> ranks = up->trainers();
  kill(ranks.at(0), SIGSTOP);  // So that it cannot notice by itself.
  kill(ranks.at(1), SIGKILL);
  const Ran watched = emosweep({"watch", "1"});
  EXPECT_EQ(watched.code, 1);
  const auto explains =
      AllOf(HasSubstr("the trainer was ended by SIGKILL"), HasSubstr("train.loss"));
  EXPECT_THAT(watched.err, explains);
  EXPECT_THAT(emosweep({"show", "3"}).out, explains);
  EXPECT_TRUE(std::ranges::none_of(ranks, is_alive));
}

TEST_F(Failure, AKilledWorkerLeavesNoRankAndItsJobRunsElsewhere) {
  start({"--slots", "0", "--lease", "2"});
  Service first(worker(up->url(), "first"));
  start_endless_job(/*ranks=*/2);
  const std::vector<pid_t> ranks = first.trainers();
  first.stop(SIGKILL);
  wait_until_gone(ranks);
  wait_until("the job is queued", [&] { return job(3)["state"] == "queued"; });
  EXPECT_EQ(job(3)["history"][0]["reason"], "its worker fell silent");

  Service second(worker(up->url(), "second"));
  wait_until("the job runs again", [&] { return job(3)["attempts"] == 2; });
  EXPECT_TRUE(second.stop(SIGTERM).succeeded());
  wait_until("the job is queued", [&] { return job(3)["state"] == "queued"; });
  EXPECT_EQ(job(3)["history"][1]["reason"], "its worker was shut down");
}

TEST_F(Failure, AJobTrainsOnWhileItsSchedulerIsReplaced) {
  const cli::EmbeddedPostgres postgres(home.path(),
                                       [](const std::string& reason) { ADD_FAILURE() << reason; });
  const auto scheduler = [&](const std::string& folder, const std::string& port) {
    return command({"scheduler", "--database", postgres.address(), "--dir", home / folder, "--port",
                    port, "--json"});
  };
  Service first(scheduler("data", "0"));
  const std::string url = environment["EMOSWEEP_URL"] = first.url();
  environment["EMOSWEEP_TOKEN"] = read_token(home / "data/admin.token");
  const Service lender(worker(url, "worker"));
  ask({"dataset", "add", "sample", "examples/sample.csv"});
  ask({"submit", sweep_file(), "--set", "epochs=150", "--set", "patience=0"});
  wait_until("the job trains", [&] { return !job(3)["metrics"].empty(); });

  first.stop(SIGKILL);
  wait_until("the trainer is done", [&] { return lender.trainers().empty(); });
  Service second(scheduler("data", url.substr(url.rfind(':') + 1)));
  second.url();
  EXPECT_EQ(ask({"watch", "1"})["state"], "succeeded");
  EXPECT_EQ(job(3)["attempts"], 1);
  const Json log = ask({"logs", "3"});
  EXPECT_EQ(std::ranges::count_if(log,
                                  [](const Json& entry) {
                                    return entry["line"].get<std::string>().starts_with("epoch");
                                  }),
            150);
}

TEST_F(Failure, AKilledUpLeavesNothingRunningAndStartsAgainWithAllItHad) {
  start();
  start_endless_job();
  const std::string token = read_file(home / "data/admin.token");
  const std::vector<pid_t> children = children_of(up->id());
  EXPECT_EQ(children.size(), 2) << "PostgreSQL and the trainer";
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
