#include <gmock/gmock.h>

#include "common/base/random.h"
#include "scheduler/report/statistics.h"
#include "scheduler/report/table.h"
#include "tests/support/outside.h"

namespace emosweep {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::Optional;
using testing::Pointwise;

ScoredJob scored(int id, const std::string& variant, double lr, double validation, double test) {
  return {{id},
          {variant},
          {{{"lr", lr}, {"epochs", 3}}},
          {{"validation.f1", validation}, {"test.f1", test}}};
}

TEST(Report, ChoosesConfigsAndJobsByValidationAlone) {
  const auto rows =
      compare_variants({"full", "less", "waiting"},
                       {scored(1, "full", 0.1, 0.50, 0.9), scored(2, "full", 0.1, 0.70, 0.9),
                        scored(3, "full", 0.2, 0.60, 0.6), scored(4, "full", 0.2, 0.65, 0.4),
                        scored(5, "less", 0.1, 0.30, 0.2)},
                       {"validation.f1"});
  EXPECT_EQ(rows[0].settings.real("lr"), 0.2);
  EXPECT_THAT(rows[0].searched, ElementsAre("lr"));
  EXPECT_EQ(rows[0].best_job, JobId{4});
  EXPECT_THAT(rows[0].validation_mean, Optional(DoubleNear(0.625, 1e-12)));
  EXPECT_THAT(rows[0].mean, Optional(DoubleNear(0.5, 1e-12)));
  EXPECT_THAT(rows[0].std, Optional(DoubleNear(0.1 * std::sqrt(2), 1e-12)));

  EXPECT_THAT(rows[1].delta, Optional(DoubleNear(-0.3, 1e-12)));
  EXPECT_FALSE(rows[1].std || rows[1].p) << "one seed has no deviation";
  EXPECT_EQ(rows[2].n, 0);
  EXPECT_FALSE(rows[2].mean);
}

TEST(Report, AConfigDoesNotWinBecauseItsOtherSeedsDiverged) {
  const auto rows = compare_variants(
      {"a"}, {scored(1, "a", 0.1, 0.5, 0), scored(2, "a", 0.1, 0.5, 0), scored(3, "a", 9, 0.6, 0)},
      {"validation.f1"});
  EXPECT_EQ(rows[0].settings.real("lr"), 0.1);
}

TEST(Report, TakesTheLowestWhenMinimising) {
  const auto rows =
      compare_variants({"a"}, {scored(1, "a", 0.1, 0.5, 0), scored(2, "a", 0.2, 0.4, 0)},
                       {"validation.f1", Goal::minimize});
  EXPECT_EQ(rows[0].best_job, JobId{2});
}

TEST(Statistics, WelchEqualsScipys) {
  SKIP_WITHOUT_ORACLES();
  Random random(1);
  std::vector<std::array<std::vector<double>, 2>> pairs(20);
  for (auto& pair : pairs) {
    for (std::vector<double>& sample : pair) {
      sample.resize(2 + random.below(6));
      std::ranges::generate(sample,
                            [&, spread = random.uniform()] { return spread * random.uniform(); });
    }
  }
  const Json expected = ask_oracle("welch.py", pairs);
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const auto [low, high, p] = welch(pairs[i][0], pairs[i][1]).value();
    EXPECT_THAT((std::vector{low, high, p}),
                Pointwise(DoubleNear(1e-8), expected[i].get<std::vector<double>>()));
  }
}

TEST(Statistics, ScoresThatNeverVaryGiveNoTest) {
  EXPECT_FALSE(welch(std::vector{0.1, 0.1, 0.1}, std::vector{0.7, 0.7, 0.7}));
}

TEST(Statistics, HolmStepsDownAndNeverBack) {
  EXPECT_THAT(holm(std::vector{0.04, 0.01, 0.03, 0.6, 0.7}),
              Pointwise(DoubleNear(1e-12), std::vector{0.12, 0.05, 0.12, 1.0, 1.0}));
}

TEST(Weights, AreKeptForTheBestJobOfEachVariantAndOfEachConfigThatCouldStillWin) {
  const auto config = [](double lr) { return Settings{{{"lr", lr}}}; };
  const auto job = [&](int id, const char* variant, double lr, double score) {
    return ScoredJob{{id}, {variant}, config(lr), {{"validation.accuracy", score}}};
  };
  const std::vector jobs{job(1, "a", 1, 0.9), job(2, "a", 1, 0.1), job(3, "a", 2, 0.6),
                         job(4, "a", 2, 0.7), job(5, "a", 3, 0.2), job(6, "b", 4, 0.1)};
  EXPECT_EQ(find_beaten_jobs(jobs, {config(3)}, {"validation.accuracy"}),
            (std::vector<JobId>{{1}, {2}, {3}}));
}

}  // namespace
}  // namespace emosweep
