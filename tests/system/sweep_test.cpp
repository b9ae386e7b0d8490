#include "common/formats/csv.h"
#include "tests/support/outside.h"
#include "tests/system/stack.h"
#include "worker/agent/slots.h"

namespace emosweep {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

double accuracy_of(const std::string& predictions) {
  CsvReader csv(predictions, ',', "predictions");
  EXPECT_EQ(csv.next()->cells, (Words{"dialogue", "turn", "speaker", "gold", "predicted"}));
  double right = 0;
  int rows = 0;
  for (; const auto row = csv.next(); ++rows) {
    right += row->cells[3] == row->cells[4] ? 1 : 0;
  }
  return right / rows;
}

TEST_F(System, AnAblationGoesFromAFileToATable) {
  start();
  const std::string file =
      sweep_file("variants: {full: {}, softmax: {decoder: softmax}}\nseeds: 2");
  const Json preview = ask({"submit", file, "--dry-run"});
  EXPECT_EQ(preview["jobs"].size(), 4);
  EXPECT_FALSE(preview.contains("id"));

  const Ran waited = emosweep({"submit", file, "--wait"});
  ASSERT_EQ(waited.code, 0) << waited.err;
  EXPECT_THAT(waited.out,
              AllOf(StartsWith("tiny (sweep 1): macro_f1 on sample"), HasSubstr(" ± ")));
  EXPECT_EQ(ask({"sweeps"}).at(0)["state"], "succeeded");

  const Json jobs = ask({"jobs", "tiny"});
  ASSERT_EQ(jobs.size(), 5);
  EXPECT_EQ(jobs[0]["kind"], "encode");
  for (int i = 0; i < 4; ++i) {
    for (const char* key : {"variant", "seed", "settings"}) {
      EXPECT_EQ(jobs[i + 1][key], preview["jobs"][i][key]);
    }
    EXPECT_EQ(jobs[i + 1]["attempts"], 1);
  }
  const auto test_score = [&](int i) { return jobs[i]["metrics"]["test.macro_f1"].get<double>(); };
  const Json rows = ask({"report", "1"})["rows"];
  EXPECT_NEAR(rows[0]["mean"], (test_score(1) + test_score(3)) / 2, 1e-12);
  EXPECT_NEAR(rows[1]["std"], std::abs(test_score(2) - test_score(4)) / std::sqrt(2), 1e-12);
  EXPECT_THAT(emosweep({"report", "1", "--format", "md"}).out, HasSubstr("| softmax |"));

  EXPECT_NEAR(accuracy_of(emosweep({"predictions", "3", "--split", "test"}).out),
              jobs[1]["metrics"]["test.accuracy"], 1e-12);
  EXPECT_THAT(emosweep({"logs", "2"}).out,
              HasSubstr(fmt::format("1 × {} threads", 2 * std::max(1, usable_cores() / 2))));
  EXPECT_THAT(emosweep({"logs", "3", "-f"}).out, HasSubstr("epoch 3/3"));
  EXPECT_EQ(api().get("/jobs/3/curves")["train.loss"].size(), 3);
  EXPECT_THAT(emosweep({"show", "3"}).out, AllOf(HasSubstr("best epoch"), HasSubstr("surprise")));
  EXPECT_THAT(emosweep({"jobs", "1"}).out, HasSubstr("validation.macro_f1"));
  EXPECT_THAT(emosweep({"dataset", "ls"}).out, HasSubstr("sample"));
}

TEST_F(System, TwoRanksAndLocalTrainingEndWhereOneRankDoes) {
  start();
  ask({"submit", sweep_file(), "--wait"});
  ask({"submit", sweep_file("resources: {ranks: 2}"), "--wait"});
  EXPECT_EQ(job(5)["reason"], "reused the features of job 2");
  EXPECT_EQ(job(6)["details"]["ranks"], 2);
  const Json local =
      ask({"train", sweep_file(), "--data", "examples/sample.csv", "--out", home / "out"});
  for (const Json& other : {job(6), local}) {
    EXPECT_NEAR(other["metrics"]["test.loss"], job(3)["metrics"]["test.loss"], 1e-3);
  }
  EXPECT_EQ(local["train_utterances"], 3 * 201);
  EXPECT_EQ(read_file(home / "out/test.csv"), emosweep({"predictions", "3"}).out);
  EXPECT_EQ(
      emosweep({"train", sweep_file(), "--data", "examples/sample.csv", "--out", home / "out"})
          .code,
      2);
}

TEST_F(System, AWorkerWithItsOwnCacheEncodesWithRobertaOnTwoRanks) {
  SKIP_WITHOUT_ORACLES();  // They stand for leave to download.
  start({"--slots", "0"});
  const Service lender(worker("worker"));
  const Json sweep =
      ask({"submit", sweep_file("resources: {ranks: 2}"), "--set",
           "encoder.name=FacebookAI/roberta-base", "--set", "encoder.finetune_epochs=0", "--wait"});
  EXPECT_EQ(sweep["encoders"]["FacebookAI/roberta-base"].get<std::string>().size(), 40);
  EXPECT_EQ(job(2)["details"]["width"], 768);
}

TEST_F(System, BadInputIsRefusedBeforeAnythingIsQueued) {
  EXPECT_THAT(emosweep({"sweeps"}).err, HasSubstr("not logged in"));
  start({"--slots", "0"});
  write_file(home / "other.csv", read_file("examples/sample.csv") + "61,A,Hello,joy,test\n");
  expect_refusals({
      {{"submit", sweep_file(), "--set", "dataset=sampel"},
       "there is no dataset 'sampel'; did you mean 'sample'?"},
      {{"submit", sweep_file(), "--set", "heads=5"}, "5 heads do not divide the feature width, 64"},
      {{"submit", sweep_file(), "--set", "metric=test.accuracy"},
       "nothing is chosen by the test split"},
      {{"submit", home / "gone.yaml"}, "No such file"},
      {{"submit", sweep_file(), "--dryrun"}, "did you mean '--dry-run'?"},
      {{"sumbit"}, "did you mean 'submit'?"},
      {{"dataset", "add", "sample", home / "other.csv"}, "exists, with other contents"},
      {{"report", "a/b?c"}, "there is no sweep 'a/b?c'"},
      {{"show", "7"}, "there is no job '7'"},
      {{"up", "--dir", home / "data"}, "another emosweep is running in it"},
  });
  EXPECT_EQ(ask({"sweeps"}), Json::array());
}

TEST_F(System, AQueuedJobSaysWhyAndAWatcherSeesTheTimeLeft) {
  start({"--slots", "1"});
  start_endless_job();
  wait_until("there is an estimate", [&] { return api().get("/sweeps/1")["seconds_left"] > 60; });
  ask({"submit", sweep_file("resources: {ranks: 2}")});
  EXPECT_EQ(ask({"jobs", "4"})[0]["reason"],
            "needs 2 slots, and the largest worker has 1; workers that are started with "
            "--advertise can share a job");

  Child watcher(command({"watch", "1"}));
  std::string shown;
  const auto on_line = [&](std::string_view line) {
    shown += line;
    ask({"cancel", "1"});
  };
  EXPECT_EQ(watcher.wait(on_line, on_line).code(), 1);
  EXPECT_THAT(shown, AllOf(HasSubstr("train: 1 running; about "), HasSubstr("was cancelled")));
}

TEST_F(System, TheBenchmarksReportARate) {
  for (const Json& result :
       {ask({"bench", "train", "--set", "encoder.dim=32", "--set", "hidden_size=16", "--set",
             "epochs=1"}),
        ask({"bench", "encoder", "--encoder", tiny_roberta, "--steps", "3"})}) {
    const double useful =
        result["utterances_per_second"].get<double>() * result["mflop_per_utterance"].get<double>();
    EXPECT_NEAR(result["gemm_share"], useful / 1000 / result["gemm_gflops"].get<double>(), 1e-9);
    EXPECT_GT(result["peak_rss_mb"], 0);
    EXPECT_EQ(result["device"], "cpu");
  }
}

TEST_F(System, TheDemoPrintsItsTableAndLeavesTheLoginAlone) {
  const Ran demo = run({"examples/demo.sh", {sibling_program("emosweep")}, environment});
  EXPECT_EQ(demo.code, 0) << demo.err;
  EXPECT_THAT(demo.out, testing::ContainsRegex("no-diagru +3 +[0-9.]+ +[0-9.]+ ± "));
  EXPECT_FALSE(std::filesystem::exists(home / "config"));
}

}  // namespace
}  // namespace emosweep
