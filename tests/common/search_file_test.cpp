#include <cmath>

#include <gmock/gmock.h>

#include "common/base/random.h"
#include "common/spec/document.h"
#include "tests/common/planning.h"
#include "tests/support/refusal.h"

namespace emosweep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Parameter parameter(const std::string& entry) {
  return read_sweep_file("{model: emotionic, method: random, parameters: {" + entry + "}}", "s")
      .parameters.at(0);
}

double number(const SettingValue& value) {
  return Settings{{{"it", value}}}.real("it");
}

TEST(Distributions, HaveTheQuantilesThatWandbGivesThem) {
  const double z = 1.2815516;  // The normal's, at 0.9.
  const std::vector<std::pair<std::string, std::array<double, 3>>> cases{
      {"lr: {min: 0.1, max: 0.6}", {0.15, 0.35, 0.55}},
      {"epochs: {min: 1, max: 3}", {1, 2, 3}},
      {"mu_self: {distribution: int_uniform, min: -1, max: 1}", {-1, 0, 1}},
      {"epochs: {distribution: uniform, min: 10, max: 22}", {11, 16, 21}},
      {"dropout: {min: 0, max: 0.6, q: 0.1}", {0.1, 0.3, 0.5}},
      {"lr: {distribution: log_uniform_values, min: 1e-10, max: 1}", {1e-9, 1e-5, 0.1}},
      {"lr: {distribution: inv_log_uniform_values, min: 1e-10, max: 1}", {1e-9, 1e-5, 0.1}},
      {"lr: {distribution: log_uniform, min: -12, max: -2}", {exp(-11), exp(-7), exp(-3)}},
      {"dropout: {distribution: log_uniform, min: -1, max: -0.5}",
       {exp(-0.95), exp(-0.75), exp(-0.55)}},
      {"lr: {distribution: inv_log_uniform, min: 2, max: 12}", {exp(-11), exp(-7), exp(-3)}},
      {"batch_size: {distribution: q_log_uniform_values, min: 16, max: 256, q: 8}", {24, 64, 192}},
      {"batch_size: {distribution: q_log_uniform, min: 3, max: 5, q: 8}", {24, 56, 120}},
      {"mu_self: {distribution: normal, mu: 3, sigma: 2}", {3 - 2 * z, 3, 3 + 2 * z}},
      {"mu_self: {distribution: q_normal, sigma: 4}", {-5, 0, 5}},
      {"lr: {distribution: log_normal, mu: -9}", {exp(-9 - z), exp(-9), exp(-9 + z)}},
      {"batch_size: {distribution: q_log_normal, mu: 4, sigma: 0.5, q: 4}", {28, 56, 104}},
      {"mu_self: {distribution: beta, a: 2}", {sqrt(0.1), sqrt(0.5), sqrt(0.9)}},
      {"mu_self: {distribution: q_beta, a: 2, q: 0.25}", {0.25, 0.75, 1}},
      {"epochs: {values: [1, 2, 3], probabilities: [0.05, 0.6, 0.35]}", {2, 2, 3}},
  };
  for (const auto& [entry, expected] : cases) {
    for (int i = 0; i < 3; ++i) {
      EXPECT_NEAR(number(parameter(entry).at(0.1 + 0.4 * i)), expected.at(i),
                  1e-3 * std::abs(expected.at(i)))
          << entry;
    }
  }
}

TEST(Distributions, DrawOnlyWhatTheSettingMayBeAndFindItAgain) {
  Random random(1);
  for (const char* entry :
       {"dropout: {min: 0, max: 1}", "dropout: {min: 0, max: 1, q: 0.25}",
        "dropout: {distribution: normal, mu: 0.9, sigma: 0.5}",
        "dropout: {min: 0.300001, max: 0.300002}",
        "batch_size: {distribution: q_log_uniform_values, min: 1, max: 64, q: 8}",
        "epochs: {distribution: normal, mu: 2, sigma: 3}"}) {
    const Parameter axis = parameter(entry);
    const SettingSpec spec =
        pool_settings(Field::parse("model: emotionic", "s")).setting(axis.name, axis.field);
    for (int round = 0; round < 500; ++round) {
      const SettingValue value = axis.at(round < 2 ? round : random.uniform());
      ASSERT_EQ(spec.read(axis.field.holding(value)), value) << entry;
      const auto [from, to] = axis.span_of(value).value();
      ASSERT_EQ(axis.at((from + to) / 2), value) << entry;
    }
  }
}

TEST(RandomSearch, GivesEachVariantTheSameFiftyDrawsUnlessToldOtherwise) {
  const Planned planned = plan(R"(method: random
parameters: {dropout: {min: 0, max: 1}}
variants: {full: {}, softmax: {decoder: softmax}})");
  const std::vector<Json> drawn = values_of(planned, "dropout");
  ASSERT_EQ(drawn.size(), 100);
  for (int i = 0; i < 100; i += 2) {
    EXPECT_EQ(drawn[i], drawn[i + 1]);
  }
  EXPECT_EQ(std::set(drawn.begin(), drawn.end()).size(), 50);
  EXPECT_THAT(planned.warnings,
              ElementsAre(HasSubstr("no run_cap, so each variant's search ends after 50"),
                          HasSubstr("dropout: 1% of it lies outside")));
}

TEST(RandomSearch, DependsOnlyOnItsSeedAndEachParametersOwnEntry) {
  const auto rates = [](const std::string& rest) {
    return values_of(plan("method: random\nrun_cap: 3\n" + rest), "lr");
  };
  const std::vector<Json> alone = rates("parameters: {lr: {min: 0, max: 1}}");
  EXPECT_THAT(alone, ElementsAre(0.6368, 0.5771, 0.4356)) << "a stored file must draw what it drew";
  EXPECT_EQ(rates("name: x\nparameters: {epochs: {min: 1, max: 9}, lr: {min: 0, max: 1}}"), alone);
  EXPECT_NE(rates("search_seed: 1\nparameters: {lr: {min: 0, max: 1}}"), alone);
}

TEST(RandomSearch, EndsASmallSpaceOnceItHasAllOfIt) {
  const std::string space = R"(
run_cap: 50
parameters: {epochs: {min: 1, max: 4}, heads: {values: [2, 4, 5, 8]}, crf_lr: {min: 0, max: 1}}
variants: {softmax: {decoder: softmax}, full: {}}
seeds: 2)";
  const Planned random = plan("method: random" + space);
  EXPECT_EQ(std::ranges::count(values_of(random, "decoder"), "softmax"), 12);
  EXPECT_EQ(std::ranges::count(values_of(random, "decoder"), "skipcrf"), 50);
  EXPECT_THAT(random.warnings, ElementsAre(HasSubstr("5 heads do not divide")));

  const Planned bayes = plan("method: bayes" + space);
  EXPECT_THAT(bayes.budgets, ElementsAre(std::pair("full", 50), std::pair("softmax", 12)));
  EXPECT_EQ(bayes.configs.size(), 20);
  EXPECT_EQ(bayes.upcoming, 2 * 42);
}

TEST(Limits, AreReadAsWandbAndPeopleWriteThem) {
  const auto rungs = [](const std::string& keys) {
    std::vector<int> all =
        plan("early_terminate: {type: hyperband, " + keys + "}").file.search.limits.halving->rungs;
    all.resize(std::min<std::size_t>(all.size(), 4));
    return all;
  };
  EXPECT_THAT(rungs("min_iter: 3"), ElementsAre(3, 9, 27, 81));
  EXPECT_THAT(rungs("min_iter: 1, eta: 1.5"), ElementsAre(1, 2, 3, 5));
  EXPECT_THAT(rungs("max_iter: 27, s: 2"), ElementsAre(3, 9));
  EXPECT_THAT(rungs("max_iter: 10, s: 5, eta: 2, strict: true"), ElementsAre(1, 2, 5));
  EXPECT_THAT(plan("early_terminate: {type: hyperband, min_iter: 100}").warnings,
              ElementsAre(HasSubstr("prunes nothing")));
  for (const char* time : {"90m", "1h30m", "1h 30min", "1.5 hours", "5400s"}) {
    EXPECT_EQ(plan(fmt::format("time_budget: {}", time)).file.search.limits.seconds, 5400) << time;
  }
}

TEST(SearchFile, RefusesEachMistakeByName) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"parameters: {lr: {distribution: log_uniform, min: 1e-5, max: 0.1}}",
       "parameters.lr: log_uniform takes natural-log exponents, so it would draw from 1 to 1.105; "
       "log_uniform_values takes"},
      {"parameters: {batch_size: {distribution: q_log_uniform, min: 32, max: 256, q: 8}}",
       "q_log_uniform_values takes the values themselves"},
      {"parameters: {lr: {distribution: loguniform, min: 1, max: 2}}",
       "did you mean 'log_uniform'?"},
      {"parameters: {lr: {distribution: log_uniform_values, min: 0, max: 1}}", "must be above 0"},
      {"parameters: {lr: {min: 0.2, max: 0.1}}", "max: must be above `min`, 0.2, not 0.1"},
      {"parameters: {lr: {min: 0.2}}", "'max' is required"},
      {"parameters: {dropout: {min: 0, max: 50}}", "from 0 to 0.99, and 98% of this range is not"},
      {"parameters: {lr: {distribution: normal, min: 0, max: 1}}", "min: unknown key"},
      {"parameters: {lr: {distribution: normal, sigma: 0}}", "sigma: must be above 0"},
      {"parameters: {lr: {distribution: uniform, min: 0, max: 1, q: 0.1}}", "takes no step"},
      {"parameters: {epochs: {min: 1, max: 9, q: 0.5}}", "q: must be a whole number"},
      {"parameters: {decoder: {min: 0, max: 1}}", "is not a number, so it has no range"},
      {"parameters: {lr: {distribution: uniform, values: [1]}}", "needs exactly one of"},
      {"parameters: {lr: {values: [1, 0], probabilities: [1]}}", "one for each of the 2 values"},
      {"parameters: {lr: {values: [1, 0], probabilities: [0.3, 0.3]}}", "must add up to 1"},
      {"parameters: {heads: {values: [5, 7]}}", "heads do not divide the feature width"},
      {"run_cap: 60000\nseeds: 2\nparameters: {lr: {min: 0, max: 1}}", "at most 100000"},
      {"early_terminate: {type: median}", "cannot be 'median'"},
      {"early_terminate: {type: hyperband, max_iter: 27}", "or `max_iter` and `s`"},
      {"early_terminate: {type: hyperband, min_iter: 1, eta: 1}", "eta: must be from 1.1"},
      {"early_terminate: {type: hyperband, max_iter: 2, s: 1}", "has no rung"},
      {"parameters: {lr: {distribution: q_log_uniform_values, min: 1e-5, max: 1e-2}}",
       "give a smaller `q`"},
      {"metric: {target: 65}", "must be a fraction such as 0.65, not 65"},
      {"time_budget: 90", "must be a time with its unit"},
      {"time_budget: 2 months", "must be a time with its unit"},
  };
  for (const auto& [rest, message] : mistakes) {
    EXPECT_THAT(refusal_of([&] { plan("method: bayes\n" + rest); }), HasSubstr(message)) << rest;
  }
}

}  // namespace
}  // namespace emosweep
