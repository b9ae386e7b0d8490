#include <gmock/gmock.h>

#include "scheduler/report/formats.h"
#include "tests/scheduler/report_fixtures.h"
#include "tests/support/refusal.h"

namespace emosweep {
namespace {

using testing::Contains;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Optional;
using testing::UnorderedElementsAre;

Comparisons table_of(const std::vector<SweepResults>& sweeps, const ReportRequest& request = {}) {
  const std::vector<Comparisons> report = make_report(sweeps, request);
  EXPECT_EQ(report.size(), 1);
  return report.at(0);
}

ReportRow row_of(const std::vector<Tried>& configs) {
  return table_of({a_sweep(configs)}).rows.at(0);
}

auto is_about(double value) {
  return Optional(DoubleNear(value, 1e-12));
}

const Tried full{"full", rate(1), {0.5, 0.5, 0.5}, {0.60, 0.61, 0.62}};
const Tried less{"less", rate(2), {0.4, 0.4, 0.4}, {0.57, 0.58, 0.59}};

TEST(Report, QuotesEachFineTunedEncoderOnce) {
  SweepResults sweep = a_sweep({full, less});
  EXPECT_THAT(table_of({sweep}).notes, Contains(HasSubstr("fine-tuned encoder")).Times(0));

  for (auto& [job, seed] : sweep.seeds) {
    seed.encoder_metrics = {{"validation.weighted_f1", 0.45}, {"test.weighted_f1", 0.55}};
  }
  const std::string note =
      "the fine-tuned encoder, on each utterance alone, scores 55.00 (45.00 on validation)";
  EXPECT_THAT(table_of({sweep}).notes, Contains(note).Times(1));

  sweep.seeds.at(JobId{4}).encoder_metrics["test.weighted_f1"] = 0.5;
  EXPECT_THAT(table_of({sweep}).notes, Contains("in full: " + note));
}

TEST(Report, ChoosesConfigsAndJobsByValidationAlone) {
  const auto rows = table_of({a_sweep({{"full", rate(0.1), {0.50, 0.70}, {0.9, 0.9}},
                                       {"full", rate(0.2), {0.60, 0.65}, {0.6, 0.4}},
                                       {"less", rate(0.1), {0.3}, {0.2}},
                                       {"waiting", rate(0.1), {}, {}, {"queued"}}})})
                        .rows;
  EXPECT_EQ(rows[0].settings.real("lr"), 0.2);
  EXPECT_THAT(rows[0].searched, ElementsAre("lr"));
  EXPECT_EQ(rows[0].best_job, JobId{4});
  EXPECT_THAT(rows[0].validation_mean, is_about(0.625));
  EXPECT_THAT(rows[0].mean, is_about(0.5));
  EXPECT_THAT(rows[0].std, is_about(0.1 * std::sqrt(2)));

  EXPECT_THAT(rows[1].delta, is_about(-0.3));
  EXPECT_FALSE(rows[1].std || rows[1].p || rows[1].delta_low) << "one seed has no deviation";
  EXPECT_EQ(rows[2].n, 0);
  EXPECT_FALSE(rows[2].mean || rows[2].best_job);
  EXPECT_THAT(rows[2].flags, ElementsAre("there is no result, with 1 queued"));
}

TEST(Report, AConfigDoesNotWinBecauseItsOtherSeedsDiverged) {
  const ReportRow row =
      row_of({{"a", rate(0.1), {0.5, 0.5}, {0, 0}}, {"a", rate(9), {0.6}, {0}, {"diverged"}}});
  EXPECT_EQ(row.settings.real("lr"), 0.1);
  EXPECT_THAT(row.flags, ElementsAre(HasSubstr("with fewer seeds done scores better")));
}

TEST(Report, FlagsMissingSeedsByNumber) {
  const ReportRow row = row_of({{"a", rate(1), {0.5}, {0.5}, {"diverged", "failed", "failed"}}});
  EXPECT_EQ(row.n, 1);
  EXPECT_EQ(row.seeds, 4);
  EXPECT_THAT(row.flags, ElementsAre("seed 2 diverged", "seeds 3, 4 failed"));
}

TEST(Report, APrunedConfigIsNeverBestAndKeepsNoWeights) {
  const Tried pruned{"a", rate(1), {0.9, 0.9}, {0.9, 0.9}, {"pruned"}};
  EXPECT_FALSE(row_of({pruned}).best_job);
  const SweepResults sweep = a_sweep({pruned, {"a", rate(2), {0.1}, {0.1}}});
  EXPECT_EQ(table_of({sweep}).rows[0].best_job, JobId{4});
  EXPECT_THAT(sweep.standings.beaten_jobs(), UnorderedElementsAre(JobId{1}, JobId{2}));
}

TEST(Report, WeightsAreKeptForEachVariantsBestAndForEachConfigThatCouldStillWin) {
  const SweepResults sweep = a_sweep({{"a", rate(1), {0.9, 0.1}, {0, 0}},
                                      {"a", rate(2), {0.6, 0.7}, {0, 0}},
                                      {"a", rate(3), {0.8, 0.9}, {0, 0}, {"running"}},
                                      {"b", rate(4), {0.1}, {0}}});
  EXPECT_THAT(sweep.standings.beaten_jobs(),
              UnorderedElementsAre(JobId{1}, JobId{2}, JobId{3}, JobId{5}));
}

TEST(Report, MinimisesTiesToTheEarlierAndCountsARepeatedRunOnce) {
  const TrainJobs jobs{.ids = {{4}, {3}, {2}, {1}},
                       .configs = {1, 1, 2, 3},
                       .seeds = {1, 1, 1, 1},
                       .variants = {4, {"a"}},
                       .states = {4, "succeeded"},
                       .scores = {0.4, 0.1, 0.4, 0.5}};
  EXPECT_EQ(Standings(jobs, {"validation.loss", Goal::minimize}).best_of("a")->best_job, JobId{2});
}

TEST(Report, AConfigThatMoreSeedsHaveMadeTheBestStillHasAModel) {
  const TrainJobs jobs{.ids = {{1}, {2}, {3}},
                       .configs = {1, 1, 1},
                       .seeds = {1, 2, 3},
                       .variants = {3, {"a"}},
                       .states = {3, "succeeded"},
                       .scores = {0.6, 0.4, 0.5},
                       .with_weights = {{2}, {3}}};
  const Standings standings(jobs, {"validation.accuracy"});
  EXPECT_EQ(standings.best_of("a")->best_job, JobId{3});
  EXPECT_THAT(standings.beaten_jobs(), UnorderedElementsAre(JobId{1}, JobId{2}));
}

TEST(Report, SweepsOnTheSameDataMakeOneTableWithOneCorrection) {
  const ReportRow alone = table_of({a_sweep({full, less})}).rows[1];
  SweepResults other = a_sweep({{"full", rate(1), {0, 0, 0}, {0.6, 0.7, 0.5}}}, 1);
  other.facts.device = "gpu";
  const Comparisons table = table_of({a_sweep({full, less}), other});
  EXPECT_EQ(table.baseline, "sweep0/full");
  EXPECT_EQ(table.rows[2].label, "sweep1/full");
  EXPECT_THAT(table.rows[1].p, is_about(2 * *alone.p));
  EXPECT_THAT(table.rows[2].flags,
              ElementsAre(HasSubstr("on gpu in fp32, and the baseline's on cpu")));
}

TEST(Report, SweepsOnOtherDataAreNeverCompared) {
  SweepResults other = a_sweep({less}, 1);
  other.facts.data = "other";
  const Json report = report_json(make_report({a_sweep({full}), other, a_sweep({less}, 2)}, {}));
  EXPECT_EQ(report["metric"], "weighted_f1");
  EXPECT_EQ(report["rows"].size(), 3);
  EXPECT_EQ(report["tables"][0]["rows"][1]["sweep"], 2);
  EXPECT_EQ(report["tables"][1]["rows"][0]["delta"], nullptr);
}

TEST(Report, ReusedJobsAreNoNewEvidence) {
  SweepResults again = a_sweep({full, less}, 1);
  for (auto& [job, seed] : again.seeds) {
    seed.origin.value -= 1000;
  }
  const auto rows = table_of({a_sweep({full, less}), again}).rows;
  EXPECT_EQ(rows[1].p, rows[1].uncorrected_p);
  EXPECT_EQ(rows[3].p, rows[1].p);
  EXPECT_THAT(rows[3].flags, ElementsAre(HasSubstr("the jobs are those of sweep0/less")));
  EXPECT_FALSE(rows[2].p);
  EXPECT_THAT(rows[2].flags, ElementsAre(HasSubstr("shares its jobs")));
}

TEST(Report, TakesAnotherBaselineOrMetricButChoosesAsBefore) {
  SweepResults sweep = a_sweep({full, less, {"less", rate(3), {0, 0, 0}, {1, 1, 1}}});
  put_on_dataset(sweep, {"joy", "neutral"});
  const Comparisons table = table_of({sweep}, {.baseline = "less", .metric = "macro_f1"});
  EXPECT_EQ(table.rows[0].settings, less.settings);
  EXPECT_EQ(table.rows[0].scores[0], sweep.seeds[{4}].metrics["test.macro_f1"]);
  EXPECT_THAT(table.rows[1].delta, is_about(*table.rows[1].mean - *table.rows[0].mean));
  EXPECT_THAT(table.notes, Contains("the choices were made by validation.weighted_f1"));
  EXPECT_THAT(refusal_of([&] { make_report({sweep}, {.baseline = "les"}); }),
              HasSubstr("did you mean 'less'?"));
  EXPECT_THAT(refusal_of([&] { make_report({sweep}, {.metric = "macro-f1"}); }),
              HasSubstr("did you mean 'macro_f1'?"));
}

TEST(Report, SaysWhatPruningAndReuseSavedAndWhyTheSearchEnded) {
  SweepResults sweep = a_sweep({full});
  sweep.facts.ending = "its time was up";
  sweep.time = {{JobKind::train, "succeeded", false, 2, 200},
                {JobKind::train, "pruned", false, 3, 30},
                {JobKind::train, "succeeded", true, 1, 90},
                {JobKind::encode, "succeeded", false, 1, 7}};
  const Comparisons table = table_of({sweep}, {{Section::compute}});
  EXPECT_EQ(Json(table.sweeps[0].compute), Json(Compute{230, 7, 3, 270, 1, 90}));
  EXPECT_THAT(table.notes, Contains("the search ended early: its time was up"));
}

}  // namespace
}  // namespace emosweep
