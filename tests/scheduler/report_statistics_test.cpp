#include <numbers>

#include <gmock/gmock.h>

#include "common/base/file.h"
#include "common/base/random.h"
#include "scheduler/report/statistics.h"
#include "tests/scheduler/report_fixtures.h"

namespace emosweep {
namespace {

using testing::Contains;
using testing::DoubleNear;
using testing::HasSubstr;
using testing::Pointwise;

std::vector<double> normals(Random& random, int count, double centre, double spread) {
  std::vector<double> values(count);
  for (double& value : values) {
    const double radius = std::sqrt(-2 * std::log(1 - random.uniform()));
    value = centre + spread * radius * std::cos(2 * std::numbers::pi * random.uniform());
  }
  return values;
}

TEST(Statistics, WelchEqualsScipys) {
  const Json cases = parse_json(read_file("tests/vectors/welch.json"));
  ASSERT_EQ(cases.size(), 24);
  for (const Json& one : cases) {
    const std::vector<double> scores = one["scores"];
    const std::vector<double> baseline = one["baseline"];
    const auto [low, high, p] = welch(scores, baseline).value();
    EXPECT_THAT((std::vector{low, high, p}),
                Pointwise(DoubleNear(1e-9), one["expected"].get<std::vector<double>>()));
  }
}

TEST(Statistics, ScoresThatNeverVaryGiveNoTest) {
  EXPECT_FALSE(welch(std::vector{0.1, 0.1, 0.1}, std::vector{0.7, 0.7, 0.7}));
}

TEST(Statistics, WelchDoesNotDependOnTheScaleOfALoggedLoss) {
  EXPECT_NEAR(welch(std::vector{1e99, 2e99}, std::vector{4e99, 7e99})->p,
              welch(std::vector{1.0, 2.0}, std::vector{4.0, 7.0})->p, 1e-12);
}

TEST(Statistics, HolmStepsDownAndNeverBack) {
  EXPECT_THAT(holm(std::vector{0.04, 0.01, 0.03, 0.6, 0.7}),
              Pointwise(DoubleNear(1e-12), std::vector{0.12, 0.05, 0.12, 1.0, 1.0}));
}

// The variants try 1 to 5 configs, so a choice that saw the test scores would favour the last.
TEST(Statistics, WithNoTrueDifferenceFewReportsClaimOne) {
  constexpr int reports = 1000;
  constexpr int variants = 5;
  Random random(1);
  double small_ps = 0;
  double claims = 0;
  double last_delta = 0;
  for (int report = 0; report < reports; ++report) {
    std::vector<Tried> configs;
    for (int variant = 0; variant < variants; ++variant) {
      for (int config = 0; config <= variant; ++config) {
        configs.push_back({fmt::to_string(variant), rate(config), normals(random, 5, 0.6, 0.01),
                           normals(random, 5, 0.6, 0.01)});
      }
    }
    std::vector<ReportRow> rows = make_rows(a_sweep(configs), "weighted_f1");
    ASSERT_EQ(compare_rows(rows), variants - 1);
    small_ps +=
        std::ranges::count_if(rows, [](auto& row) { return row.uncorrected_p.value_or(1) < 0.05; });
    claims += std::ranges::any_of(rows, [](auto& row) { return row.p.value_or(1) < 0.05; });
    last_delta += *rows.back().delta;
  }
  EXPECT_NEAR(small_ps / reports / (variants - 1), 0.05, 0.015);
  EXPECT_LT(claims / reports, 0.06);
  EXPECT_GT(claims / reports, 0.015);
  EXPECT_NEAR(last_delta / reports, 0, 0.0006);
}

TEST(Statistics, TheDetectableDifferenceIsFoundFourTimesInFive) {
  constexpr int trials = 3000;
  Random random(1);
  for (const auto& [seeds, baseline_seeds, level] :
       {std::tuple{2, 2, 0.05}, {3, 3, 0.05 / 3}, {5, 5, 0.005}, {2, 6, 0.05}, {20, 20, 0.05}}) {
    const double difference = detectable_difference(seeds, baseline_seeds, level);
    double found = 0;
    for (int trial = 0; trial < trials; ++trial) {
      const std::vector<double> scores = normals(random, seeds, difference, 1);
      found += welch(scores, normals(random, baseline_seeds, 0, 1))->p < level;
    }
    EXPECT_NEAR(found / trials, 0.8, 0.025) << seeds << " and " << baseline_seeds << " seeds";
  }
}

TEST(Statistics, AReportsDetectableDifferencePoolsItsRowsAndPaysForItsComparisons) {
  const auto report = make_report({a_sweep({{"a", {}, {0, 0, 0}, {0.59, 0.6, 0.61}},
                                            {"b", {}, {0, 0, 0}, {0.59, 0.6, 0.61}},
                                            {"c", {}, {0, 0, 0}, {0.55, 0.6, 0.65}}})},
                                  {});
  EXPECT_NEAR(*report[0].detectable, 0.03 * detectable_difference(3, 3, 0.025), 1e-9);
}

// Of configs with the settings a and b in [0, 1), a choice of four, and a rate over five decades.
Importance importance_of(int count, double (*score)(const Settings&, Random&)) {
  Random random(1);
  std::vector<Tried> configs;
  for (int index = 0; index < count; ++index) {
    Settings settings{{{"a", random.uniform()},
                       {"b", random.uniform()},
                       {"choice", std::string(1, "wxyz"[random.below(4)])},
                       {"lr", std::pow(10, -5 * random.uniform())}}};
    const double validation = score(settings, random);
    configs.push_back({"only", settings, {validation}, {settings.real("b")}});
  }
  return weigh_settings(a_sweep(configs));
}

TEST(Importance, FindsTheSharesOfAKnownFunctionFromValidationScores) {
  // The terms have the variances 3/4, 1/4 and 0.
  const Importance found = importance_of(300, [](const Settings& settings, Random&) {
    const bool is_good = settings.is("choice", "w") || settings.is("choice", "y");
    return 3 * std::log10(settings.real("lr")) / 5 + is_good;
  });
  ASSERT_EQ(found.settings.size(), 4);
  EXPECT_EQ(found.settings[0].name, "lr");
  EXPECT_NEAR(found.settings[0].share, 0.75, 0.05);
  EXPECT_EQ(found.settings[1].name, "choice");
  EXPECT_NEAR(found.settings[1].share, 0.25, 0.05);
  EXPECT_NEAR(found.settings[1].total, 0.25, 0.05);
  EXPECT_LT(found.settings[2].total, 0.01);
  EXPECT_GT(found.explained, 0.95);
}

TEST(Importance, AnInteractionIsNoSettingsOwn) {
  const Importance found = importance_of(400, [](const Settings& settings, Random&) {
    return (settings.real("a") - 0.5) * (settings.real("b") - 0.5);
  });
  for (const SettingShare& setting : found.settings) {
    EXPECT_LT(setting.share, 0.1);
    EXPECT_NEAR(setting.total, setting.name == "a" || setting.name == "b" ? 1 : 0, 0.2)
        << setting.name;
  }
}

TEST(Importance, SaysWhenItCannotTell) {
  const auto noise = [](const Settings&, Random& random) { return random.uniform(); };
  EXPECT_THAT(importance_of(60, noise).notes, Contains(HasSubstr("may be mere noise")));
  const Importance few = importance_of(19, noise);
  EXPECT_TRUE(few.settings.empty());
  EXPECT_THAT(few.notes, Contains(HasSubstr("it takes 20, and 19 have scores")));
  EXPECT_THAT(importance_of(30, [](const Settings&, Random&) { return 0.1; }).notes,
              Contains(HasSubstr("the same validation score")));
}

}  // namespace
}  // namespace emosweep
