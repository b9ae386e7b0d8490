#include "cli/server/postgres.h"
#include "common/base/display.h"
#include "common/base/stopwatch.h"
#include "tests/support/outside.h"
#include "tests/system/stack.h"

namespace emosweep {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;

class Reports : public System {
 protected:
  static Words with_settings(Words words, const Words& settings) {
    for (const std::string& setting : settings) {
      words.insert(words.end(), {"--set", setting});
    }
    return words;
  }

  static Words tiny_emotionic(Words words) {
    words.insert(words.begin(), {"reproduce", "emotionic"});
    return with_settings(words,
                         {"encoder.name=ngrams", "encoder.dim=32", "hidden_size=8", "epochs=1",
                          "attention_layers=1", "recurrence_layers=1", "precision=fp32"});
  }
};

TEST_F(Reports, SeveralSweepsMakeOneTableInEveryFormat) {
  start();
  ask({"submit", sweep_file("variants: {full: {}, \"=soft_max\": {decoder: softmax}}\nseeds: 2"),
       "--wait"});
  const std::string wide = plain(ask({"submit", sweep_file("seeds: 2"), "--set", "name=wide",
                                      "--set", "hidden_size=24", "--wait"})["id"]);
  const Json report = ask({"report", "1", "wide", wide});
  ASSERT_EQ(report["rows"].size(), 3);
  EXPECT_EQ(report["metric"], "macro_f1");
  EXPECT_EQ(report["rows"][2]["label"], "wide/default");
  EXPECT_EQ(report["majority"]["score"],
            ask({"dataset", "ls"})[0]["splits"]["test"]["majority_baseline"]["macro_f1"]);
  EXPECT_GT(report["sweeps"][0]["compute"]["train_seconds"], 0);
  EXPECT_EQ(report["sweeps"][1]["compute"]["reused_jobs"], 1) << "the features";
  EXPECT_EQ(report["sweeps"][1]["compute"]["reuse_saved_seconds"],
            report["sweeps"][0]["compute"]["encode_seconds"]);

  const auto mean_of = [&](const char* place) {
    const Json::json_pointer pointer(std::string("/details/test") + place);
    return (job(3).at(pointer).get<double>() + job(5).at(pointer).get<double>()) / 2;
  };
  const Json& analysis = report["rows"][0]["analysis"];
  EXPECT_EQ(analysis["confusion"][1][0], mean_of("/confusion/1/0"));
  EXPECT_EQ(analysis["subsets"][2]["metrics"]["accuracy"]["mean"],
            mean_of("/subsets/shift/metrics/accuracy"));

  const auto as = [&](const char* format) {
    return emosweep({"report", "1", "wide", "--format", format}).out;
  };
  EXPECT_THAT(as("text"),
              AllOf(HasSubstr("not the encoder or the test sample"), Not(HasSubstr("recall"))));
  EXPECT_THAT(as("latex"), HasSubstr("tiny/=soft\\_max"));
  EXPECT_THAT(as("csv"), HasSubstr("\n'=soft_max,1,sample,macro_f1,"));
  EXPECT_THAT(emosweep({"report", "1", "--show", "classes,importance"}).out,
              AllOf(HasSubstr("recall"), HasSubstr("takes a searched setting")));
  expect_refusals({{{"report", "1", "--show", "clases"}, "is not one of classes"},
                   {{"report", "1", "--baseline", "ful"}, "did you mean 'full'?"},
                   {{"report", "1", "99"}, "there is no sweep '99'"}});

  const std::string outsider = ask({"user", "add", "vera", "--role", "viewer"})["token"];
  ask({"project", "limit", "default"});
  environment["EMOSWEEP_TOKEN"] = outsider;
  expect_refusals({{{"report", "1", "wide"}, "there is no sweep '1'"},
                   {{"report", "1", "--paper", home / "paper"}, "there is no sweep '1'"}});
}

TEST_F(Reports, PrunedConfigsCountForImportanceAndComputeButAreNotBest) {
  start();
  ask({"submit",
       sweep_file("method: random\nrun_cap: 10\nearly_terminate: {type: hyperband, min_iter: 1}"),
       "--set", "epochs=30", "--set", "parameters.lr={min: 0.0, max: 0.01}", "--wait"});
  const Json report = ask({"report", "1"});
  EXPECT_EQ(job(report["rows"][0]["best_job"])["state"], "succeeded");
  const Json& sweep = report["sweeps"][0];
  EXPECT_EQ(sweep["compute"]["pruned_jobs"], api().get("/sweeps/1")["counts"]["train"]["pruned"]);
  ASSERT_GT(sweep["compute"]["pruned_jobs"], 0);
  EXPECT_EQ(sweep["importance"]["configs"], 10);
  EXPECT_EQ(sweep["importance"]["settings"][0]["name"], "lr");
}

TEST_F(Reports, ReproduceChecksEveryDatasetBeforeItQueuesAny) {
  start({"--slots", "0"});
  ask({"encoder", "add", "tiny", tiny_roberta});
  ask({"dataset", "add", "007", "examples/sample.csv"});
  const Json preview = ask(tiny_emotionic({"--dataset", "sample", "007", "--dry-run"}));
  EXPECT_EQ(preview["jobs"].size(), 2 * 11 * 5);
  EXPECT_EQ(preview["jobs"].back()["dataset"], "007");
  EXPECT_EQ(ask({"reproduce", "topk", "--dataset", "sample", "--seeds", "2", "--set",
                 "encoder.name=tiny", "--dry-run"})["jobs"]
                .size(),
            8 * 2);
  ask({"dataset", "add", "cosmic", "tests/vectors/pickles-numpy2.zip", "--within", "meld-5.pkl"});
  const Json imported = ask({"reproduce", "emotionic", "--dataset", "cosmic", "--set",
                             "dropout=0.1", "--dry-run"})["jobs"][0]["settings"];
  EXPECT_EQ(imported["encoder.name"], "imported");
  EXPECT_EQ(imported["batch_size"], 128) << "MELD's preset";
  EXPECT_EQ(imported["dropout"], 0.1);
  expect_refusals(
      {{tiny_emotionic({"--dataset", "sample", "--dataset", "sampel"}), "did you mean 'sample'?"},
       {{"reproduce", "emotionic", "--dataset", "cosmic", "sample", "--set",
         "encoder.name=imported"},
        "on the dataset 'sample'"},
       {tiny_emotionic({"--dataset", "sample", "--set", "dataset=007"}), "with --dataset"},
       {{"reproduce", "emotionIC", "--dataset", "sample"}, "did you mean 'emotionic'?"}});
  EXPECT_EQ(ask({"sweeps"}), Json::array());

  EXPECT_EQ(ask(tiny_emotionic({"--dataset", "sample", "007"}))["sweeps"].size(), 2);
  expect_refusals(
      {{{"report", "emotionic-007", "--paper", home / "paper"}, "no variant with a result"}});
  EXPECT_FALSE(fs::exists(home / "paper"));
}

TEST_F(Reports, BothPapersAreReproducedAndWrittenUp) {
  start();
  ask({"encoder", "add", "tiny", tiny_roberta});
  const std::string first =
      plain(ask(tiny_emotionic({"--dataset", "sample", "--seeds", "1"}))["id"]);
  const std::string second = plain(ask(with_settings(
      {"reproduce", "topk", "--dataset", "sample", "--seeds", "1"},
      {"encoder.name=tiny", "epochs=1", "max_window=2", "field_encoders=shared"}))["id"]);
  ask({"watch", first});
  ask({"watch", second});
  const Words write{"report", first, second, "--paper", home / "paper"};
  const Words differences = ask(write)["differences"];
  EXPECT_THAT(differences,
              AllOf(Contains(HasSubstr("the encoder is ngrams")),
                    Contains(HasSubstr("field_encoders is shared")),
                    Contains(HasSubstr("not run on IEMOCAP, DailyDialog, MELD, EmoryNLP")),
                    Not(Contains(HasSubstr("no result"))), Not(Contains(HasSubstr("left out")))));
  const Json rows = ask({"report", first})["rows"];
  EXPECT_THAT(read_file(home / "paper/emotionic-table-5.tex"),
              AllOf(HasSubstr("63.99"), HasSubstr(score("f1", rows.back()["mean"]) + " (")));
  EXPECT_THAT(read_file(home / "paper/topk-sample-confusion.svg"), HasSubstr("surprise"));

  ask(write);
  write_file(home / "paper/results.tex", "My own");
  expect_refusals({{write, "nothing is overwritten"}});
  EXPECT_EQ(read_file(home / "paper/results.tex"), "My own");
}

// Job 3 is copied for each of {0} configs. The validation score rises with the rate, and the test
// score falls. The best config has a second seed, which is pruned.
constexpr auto multiply_job = R"(
WITH copies AS (
  SELECT nextval('ids') AS id, least(n, {0}) AS config, 1 + (n > {0})::int AS seed
  FROM generate_series(1, {0} + 1) n
), new_jobs AS (
  INSERT INTO jobs (id, sweep, kind, model, settings, config, seed, variants, inputs, memory, files,
                    attempts, state, result)
  SELECT c.id, sweep, kind, model, settings || jsonb_build_object('lr', c.config / {0}.0::float8),
         lpad(c.config::text, 64, '0'), c.seed, variants, inputs, memory, files, 1,
         (ARRAY['succeeded', 'pruned'])[c.seed], CASE c.seed WHEN 1 THEN c.id END
  FROM copies c, jobs j WHERE j.id = 3
), new_attempts AS (
  INSERT INTO attempts (job, number, ended_at) SELECT id, 1, now() + interval '1s' FROM copies
)
INSERT INTO results (id, job, attempt, metrics, details, warnings, outputs, is_sifted)
OVERRIDING SYSTEM VALUE
SELECT c.id, c.id, 1, metrics || jsonb_build_object('validation.macro_f1', c.config / {0}.0::float8,
                                                    'test.macro_f1', 1 - c.config / {0}.0::float8),
       details, warnings, outputs, false
FROM copies c, results r WHERE r.job = 3 AND c.seed = 1;
ANALYZE)";

TEST_F(Reports, InALargeSweepThePrunedConfigIsNotReportedExportedOrKept) {
  const int configs = scale_from("EMOSWEEP_REPORT_JOBS", 1200);
  const cli::EmbeddedPostgres postgres(home.path());
  Service service(scheduler(postgres.address(), {"--port", "0", "--lease", "3"}));
  use(service);
  const Service lender(worker("worker", {}, service.url()));
  ask({"submit", sweep_file(), "--wait"});
  const Ran copied = run({"/bin/sh",
                          {"-c", R"(psql -Xq -v ON_ERROR_STOP=1 -c "$0" "$1")",
                           fmt::format(multiply_job, configs), postgres.address()}});
  ASSERT_EQ(copied.code, 0) << copied.err;
  const int pruned = 3 + configs;
  wait_until("the pruned config has lost its weights",
             [&] { return !job(pruned)["outputs"].contains("weights.safetensors"); });
  EXPECT_EQ(ask({"export", "1", home / "best"})["job"], pruned - 1);

  const Stopwatch stopwatch;
  const Json report = ask({"report", "1", "--show", "importance"});
  fmt::print("The report of {} jobs took {:.2f} s\n", configs, stopwatch.seconds());
  EXPECT_EQ(report["rows"][0]["best_job"], pruned - 1);
  EXPECT_EQ(report["sweeps"][0]["importance"]["configs"], 1000);
  EXPECT_EQ(report["sweeps"][0]["importance"]["settings"][0]["name"], "lr");
}

}  // namespace
}  // namespace emosweep
