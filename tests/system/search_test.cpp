#include "tests/system/stack.h"

namespace emosweep {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string rates =
    "parameters: {lr: {distribution: log_uniform_values, min: 1e-6, max: 1e-2}}\n";

class Searching : public System {
 protected:
  std::vector<Json> train_jobs(const Json& sweep) const {
    std::vector<Json> jobs = ask({"jobs", dump_json(sweep["id"])});
    std::erase_if(jobs, [](const Json& one) { return one["kind"] != "train"; });
    return jobs;
  }

  std::vector<Json> each(const Json& sweep, const std::string& pointer) const {
    std::vector<Json> values = train_jobs(sweep);
    for (Json& value : values) {
      value = Json(value.at(Json::json_pointer(pointer)));
    }
    return values;
  }
};

TEST_F(Searching, ARandomSweepDrawsTheSameConfigsOnOneSlotOrEightAndAcrossARestart) {
  start({"--slots", "1"});
  const std::string file = sweep_file("method: random\nrun_cap: 8\n" + rates);
  const Json first = ask({"submit", file});
  wait_until("a job has run", [&] { return job(3)["state"] == "succeeded"; });
  restart({"--slots", "8"});
  ask({"watch", "1"});
  const Json second = ask({"submit", file, "--wait"});
  const std::vector<Json> drawn = each(first, "/settings/lr");
  EXPECT_EQ(std::set(drawn.begin(), drawn.end()).size(), 8);
  EXPECT_EQ(each(second, "/settings/lr"), drawn);
  EXPECT_EQ(ask({"submit", file, "--dry-run"})["jobs"][7]["settings"]["lr"], drawn[7]);

  const auto share = [&](const char* first_rung) -> double {
    return ask({"bench", "prune", "1", "--min-iter", first_rung})["share_of_epochs"];
  };
  EXPECT_LT(share("1"), 0.9);
  EXPECT_NEAR(share("3"), 1, 1e-9);
}

TEST_F(Searching, HyperbandWithThreeSeedsFinishesOnOneSlotAndPrunesWholeConfigs) {
  start({"--slots", "1"});
  // At so low a rate a config gets a little better in each epoch, and would go on so for long.
  const Json sweep = ask({"submit", sweep_file(R"(seeds: 3
metric: validation.loss
early_terminate: {type: hyperband, min_iter: 2}
parameters: {lr: {values: [3e-3, 1e-6]}}
variants: {only: {patience: 3, epochs: 100000, crf_lr: 0}})"),
                          "--wait"});
  EXPECT_THAT(each(sweep, "/state"),
              ElementsAre("succeeded", "succeeded", "succeeded", "pruned", "pruned", "pruned"));
  EXPECT_EQ(train_jobs(sweep).back()["reason"], "at epoch 2 its config was in place 2 of 2");
  EXPECT_EQ(train_jobs(sweep).back()["attempts"], 0);
  EXPECT_EQ(ask({"report", "1"})["rows"][0]["settings"]["lr"], 3e-3);
  EXPECT_EQ(ask({"extend", "1", "--seeds", "4"})["added"], 1) << "a pruned config gets no more";
}

TEST_F(Searching, BayesSpendsEachVariantsBudgetWithoutRepeatsThoughTheSchedulerRestarts) {
  start();
  const Json sweep = ask({"submit", sweep_file(R"(method: bayes
run_cap: 7
parameters: {crf_lr: {min: 0, max: 0.1}, dropout: {min: 0, max: 0.4, q: 0.1}}
variants: {full: {}, softmax: {decoder: softmax}})")});
  EXPECT_EQ(sweep["counts"]["train"]["jobs"], 8);
  EXPECT_EQ(sweep["upcoming"], 3 + 1);
  wait_until("a job has run", [&] { return job(3)["state"] == "succeeded"; });
  restart({"--slots", "2"});
  EXPECT_EQ(ask({"watch", "1"})["counts"]["train"]["succeeded"], 7 + 5);
  const std::vector<Json> settings = each(sweep, "/settings");
  EXPECT_EQ(std::set(settings.begin(), settings.end()).size(), 7 + 5);
  EXPECT_EQ(ask({"extend", "1", "--set", "run_cap=8", "--wait"})["counts"]["train"]["jobs"], 8 + 5);
}

TEST_F(Searching, BayesGoesOnPastAConfigThatNoWorkerCanHold) {
  start({"--slots", "1", "--memory", "2"});
  ask({"submit", sweep_file(R"(method: bayes
run_cap: 6
parameters: {hidden_size: {values: [8, 8192]}, dropout: {values: [0.1, 0.2, 0.3]}})")});
  wait_until("all that fit have run", [&] {
    const Json counts = api().get("/sweeps/1")["counts"]["train"];
    return counts["jobs"] == 6 && counts["succeeded"] == 3;
  });
}

TEST_F(Searching, ATargetOrATimeBudgetEndsASweepAndCancellingEndsItsSearch) {
  start({"--slots", "1"});
  const std::string endless = "  patience: 0\nparameters: {epochs: {values: [1, 99999, 100000]}}\n";
  const Json reached = ask({"submit", sweep_file(endless + "metric: {target: 0.001}"), "--wait"});
  EXPECT_EQ(reached["ending"], "the target was reached by the variant 'default'");
  EXPECT_THAT(each(reached, "/state"), ElementsAre("succeeded", "cancelled", "cancelled"));
  EXPECT_THAT(emosweep({"extend", "1", "--set", "epochs=2"}).err, HasSubstr("raise metric.target"));
  EXPECT_EQ(train_jobs(reached).size(), 3);

  const Json late =
      ask({"submit", sweep_file(endless + "time_budget: 1s"), "--set", "reuse=true", "--wait"});
  EXPECT_THAT(each(late, "/reason"),
              ElementsAre("reused the result of job 3", "the time budget was spent",
                          "the time budget was spent"));
  const std::string id = dump_json(late["id"]);
  expect_refusals({{{"extend", id, "--seeds", "2"}, "time_budget: is spent"}});
  EXPECT_EQ(ask({"extend", id, "--set", "time_budget=1h"})["added"], 2);

  const std::string search =
      dump_json(ask({"submit", sweep_file("method: bayes\n" + rates)})["id"]);
  const Json cancelled = ask({"cancel", search});
  EXPECT_EQ(cancelled["state"], "cancelled");
  EXPECT_EQ(cancelled["upcoming"], 0);
  expect_refusals({{{"extend", search, "--seeds", "2"}, "was cancelled; submit its file again"}});
}

TEST_F(Searching, ExtendRunsOnlyWhatIsNew) {
  start();
  const Json sweep = ask({"submit", sweep_file(), "--wait"});
  const Words more{"extend",  "tiny",
                   "--seeds", "2",
                   "--set",   "variants.plain={decoder: softmax}",
                   "--set",   "variants.same={}"};
  Words preview = more;
  preview.emplace_back("--dry-run");
  EXPECT_EQ(ask(preview)["count"], 3);
  EXPECT_EQ(ask(more)["added"], 3);
  EXPECT_EQ(ask(more)["added"], 0);
  ask({"watch", "tiny"});
  EXPECT_THAT(each(sweep, "/attempts"), ElementsAre(1, 1, 1, 1));
  const Json rows = ask({"report", "tiny"})["rows"];
  ASSERT_EQ(rows.size(), 3);
  for (const Json& row : rows) {
    EXPECT_EQ(row["n"], 2) << row["variant"];
  }
}

TEST_F(Searching, AnIdenticalJobIsReusedAndItsSpecRunsItAgain) {
  start();
  ask({"submit", sweep_file(), "--wait"});
  const Json again = ask({"submit", sweep_file("seeds: 2"), "--set", "reuse=true", "--wait"});
  EXPECT_THAT(each(again, "/reused_from"), ElementsAre(3, nullptr));
  for (const char* key : {"metrics", "details", "provenance", "outputs"}) {
    EXPECT_EQ(job(6)[key], job(3)[key]) << key;
  }
  EXPECT_EQ(api().get("/jobs/6/curves"), api().get("/jobs/3/curves"));
  const Json other =
      ask({"submit", sweep_file("metric: validation.loss"), "--set", "reuse=true", "--wait"});
  EXPECT_THAT(each(other, "/attempts"), ElementsAre(1)) << "its best epoch may be another";

  const Json provenance = job(3)["provenance"];
  EXPECT_EQ(provenance["features"], job(2)["outputs"]["features.safetensors"]);
  EXPECT_THAT(emosweep({"show", "3"}).out,
              AllOf(HasSubstr(provenance["build"]), HasSubstr(provenance["libraries"]["libtorch"]),
                    HasSubstr(provenance["dataset"]["digest"]), HasSubstr(" thread")));
  write_file(home / "spec.yaml", emosweep({"show", "7", "--spec"}).out);
  const Json rerun = train_jobs(ask({"submit", home / "spec.yaml", "--wait"})).at(0);
  EXPECT_EQ(rerun["attempts"], 1);
  EXPECT_EQ(rerun["metrics"], job(7)["metrics"]);
  write_file(home / "other.csv", read_file("examples/sample.csv") + "61,A,Hello,joy,test\n");
  expect_refusals({{{"train", home / "spec.yaml", "--data", home / "other.csv"},
                    "pins.dataset: the dataset has other contents"}});
}

}  // namespace
}  // namespace emosweep
