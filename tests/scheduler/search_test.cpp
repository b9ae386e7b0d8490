#include <cmath>
#include <numeric>

#include "common/base/file.h"
#include "common/base/random.h"
#include "common/spec/expansion.h"
#include "scheduler/search/bayes.h"
#include "scheduler/search/benchmark.h"
#include "scheduler/search/halving.h"
#include "scheduler/search/replay.h"
#include "scheduler/search/strategy.h"
#include "tests/common/planning.h"
#include "tests/scheduler/story.h"

namespace emosweep {
namespace {

using enum JobState;

Trial::Seed at_rungs(int job, std::vector<double> rungs, JobState state = running) {
  return {{job}, 1, state, state == queued, {}, std::move(rungs)};
}

Trial::Seed finished(int job, double score, std::vector<double> rungs = {}) {
  return {{job}, 1, succeeded, false, score, std::move(rungs)};
}

std::vector<std::string> told(const std::vector<JobsStopped>& stops) {
  std::vector<std::string> lines;
  lines.reserve(stops.size());
  for (const auto& [jobs, state, reason] : stops) {
    lines.push_back(fmt::format("{} {}: {}", name_of(state), jobs, reason));
  }
  return lines;
}

const Halving thirds{{1, 3}, 3};

TEST(Halving, PrunesAWholeConfigOnTheMeanOfTheSeedsThatHaveReachedTheRung) {
  const std::vector<Trial> trials{
      {{"a"}, {at_rungs(1, {0.5})}},
      {{"a"}, {at_rungs(2, {0.6}), at_rungs(3, {0.2}), at_rungs(4, {}, queued)}},
      {{"a"}, {at_rungs(5, {})}}};
  EXPECT_THAT(told(prune(trials, thirds)),
              ElementsAre("pruned [2, 3, 4]: at epoch 1 its config was in place 2 of 2"));
}

TEST(Halving, ComparesOnlyWithinAVariantAndSparesWhatAnotherStillWants) {
  const std::vector<Trial> trials{{{"a"}, {at_rungs(1, {0.9})}},
                                  {{"a", "b"}, {at_rungs(2, {0.5})}},
                                  {{"b"}, {at_rungs(3, {0.4})}},
                                  {{"c"}, {at_rungs(4, {0.1})}}};
  EXPECT_THAT(told(prune(trials, thirds)), ElementsAre(HasSubstr("pruned [3]")));
}

TEST(Halving, SparesATieAFinishedSeedAndTheLastConfigThatCanGiveAResult) {
  const Trial::Seed best = at_rungs(1, {0.9});
  EXPECT_THAT(prune(std::vector<Trial>{{{"a"}, {best}}, {{"a"}, {at_rungs(2, {0.9})}}}, thirds),
              IsEmpty());
  EXPECT_THAT(prune(std::vector<Trial>{{{"a"}, {best}},
                                       {{"a"}, {finished(2, 0.2, {0.1}), at_rungs(3, {0.1})}}},
                    thirds),
              IsEmpty());
  const std::vector<Trial> orphans{{{"a"}, {at_rungs(1, {0.9}, diverged)}},
                                   {{"a"}, {at_rungs(2, {0.5})}},
                                   {{"a"}, {at_rungs(3, {0.4})}}};
  EXPECT_THAT(told(prune(orphans, thirds)), ElementsAre(HasSubstr("pruned [3]")));
}

TEST(Halving, AlwaysLeavesAResultHoweverTheCurvesCross) {
  for (int seed = 0; seed < 100; ++seed) {
    Random random(seed);
    std::vector<Curves> configs(1 + random.below(9), Curves(1 + random.below(3)));
    for (Curves& curves : configs) {
      for (std::vector<double>& curve : curves) {
        std::generate_n(std::back_inserter(curve), 1 + random.below(6),
                        [&] { return random.uniform(); });
      }
    }
    const Savings savings = replay_in_many_orders(configs, thirds, 1 + random.below(8), 3);
    EXPECT_LT(savings.ninetieth_shortfall, 1) << "seed " << seed;
    EXPECT_LE(savings.share_of_epochs, 1 + 1e-9) << "seed " << seed;
  }
}

TEST(Halving, FindsNearlyTheBestOfARealSweepWithAThirdOfItsEpochs) {
  const std::vector<Curves> configs = parse_json(read_file("tests/vectors/meld-curves.json"));
  for (const int slots : {1, 8}) {
    const Savings savings = replay_in_many_orders(configs, {{3, 9}, 3}, slots, 50);
    EXPECT_LE(savings.mean_shortfall, 0.003) << slots;
    EXPECT_LE(savings.share_of_epochs, 1.0 / 3) << slots;
  }
}

TEST(Strategy, ATargetEndsEachVariantsSearchOnceAllOfAConfigsSeedsHaveReachedIt) {
  const Strategy strategy{
      {"validation.loss", Goal::minimize}, {.target = 0.5}, {{"a", 9}, {"b", 9}}};
  const std::vector<Trial> trials{{{"a"}, {finished(1, -0.6), finished(2, -0.3)}},
                                  {{"a"}, {at_rungs(3, {}), at_rungs(4, {}, queued)}},
                                  {{"b"}, {finished(5, -0.1), at_rungs(6, {})}}};
  const Steps steps = steer(strategy, trials, 0);
  EXPECT_THAT(told(steps.stops),
              ElementsAre("cancelled [3, 4]: the target was reached by the variant 'a'"));
  EXPECT_THAT(steps.to_come, ElementsAre(std::pair("b", 8)));
}

TEST(Strategy, KeepsOneConfigWaitingUntilTheBudgetOrTheTimeIsSpent) {
  const Strategy strategy{
      {}, {.seconds = 60}, {{"full", 1}, {"idle", 3}, {"lost", 3}, {"waits", 3}}};
  const std::vector<Trial> trials{{{"full"}, {at_rungs(1, {})}},
                                  {{"idle"}, {at_rungs(2, {})}},
                                  {{"lost"}, {at_rungs(3, {}, failed)}},
                                  {{"waits"}, {at_rungs(4, {}, queued)}}};
  EXPECT_THAT(steer(strategy, trials, 59).wanting, ElementsAre("idle"));
  const Steps late = steer(strategy, trials, 60);
  EXPECT_THAT(told(late.stops), ElementsAre("cancelled [1, 2, 4]: the time budget was spent"));
  EXPECT_THAT(late.to_come, IsEmpty());
}

// Runs a search to its end, with each score known only `lag` configs later.
std::vector<Trial> search(const std::string& rest, int lag, double (*score)(const Settings&)) {
  const Planned planned = plan("method: bayes\n" + rest);
  const PlanContext context = a_context();
  const Variant& variant = planned.file.variants.front();
  Expansion expansion(planned.file, context, planned.configs);
  std::vector<Trial> trials;
  do {
    while (trials.size() < expansion.configs().size()) {
      trials.push_back(
          {{variant.name}, {at_rungs(1, {})}, "", expansion.configs()[trials.size()].settings});
    }
    for (int index = 0; index < std::ssize(trials) - lag; ++index) {
      trials[index].seeds = {finished(1, score(trials[index].settings))};
    }
  } while (std::ssize(trials) < planned.file.search.run_cap &&
           expansion.add_one(variant, propose(planned.file, variant, trials)));
  return trials;
}

double hill(const Settings& settings) {
  return -std::abs(std::log10(settings.real("lr")) + 3) -
         std::abs(settings.integer("epochs") - 7) / 10.0 -
         (settings.is("decoder", "linear_crf") ? std::abs(settings.real("crf_lr") - 0.8) : 1);
}

TEST(Bayes, ClosesInOnTheBestOfAMixedSpaceWithJobsRunningAndIsTheSameEachTime) {
  const std::string space = R"(run_cap: 60
parameters:
  lr: {distribution: log_uniform_values, min: 1e-6, max: 1}
  epochs: {min: 1, max: 20}
  decoder: {values: [softmax, linear_crf, skipcrf]}
  crf_lr: {min: 0, max: 1}
search_seed: )";
  double early = 0;
  double late = 0;
  for (int seed = 0; seed < 5; ++seed) {
    const std::vector<Trial> trials = search(space + std::to_string(seed), 3, hill);
    for (int index = 0; index < 10; ++index) {
      early += hill(trials.at(index).settings);
      late += hill(trials.at(59 - index).settings);
    }
  }
  EXPECT_GT(late, early / 2) << "random draws would score the same early and late";
  EXPECT_EQ(search(space + "0", 3, hill).back().settings,
            search(space + "0", 3, hill).back().settings);
}

TEST(Bayes, TriesEachOfTwelvePointsOnceAndEnds) {
  const std::vector<Trial> trials =
      search("parameters: {epochs: {min: 1, max: 4}, lr: {values: [0.1, 1e-3, 0.01]}}", 4, hill);
  std::set<Settings> tried;
  std::ranges::transform(trials, std::inserter(tried, tried.end()), &Trial::settings);
  EXPECT_EQ(trials.size(), 12);
  EXPECT_EQ(tried.size(), 12);
}

TEST(Bayes, BeatsRandomDrawsOnEachStandardFunction) {
  for (const auto& [function, dimensions, bayes, random] : measure_regrets(8, 100)) {
    EXPECT_GE(std::ranges::min(bayes), -1e-4) << function << " has the wrong least value";
    EXPECT_LT(std::reduce(bayes.begin(), bayes.end()), std::reduce(random.begin(), random.end()))
        << function;
  }
}

using Steered = Story;

TEST_F(Steered, StoppingJobsFreesTheirSlotsAndPassesOverThoseThatHaveEnded) {
  join(1, cpus(1));
  submit(pinned(1), 4);
  end(1, 10);
  EXPECT_THAT(happen(JobsStopped{{{10}, {11}, {12}}}), ElementsAre("pruned [11, 12]"));
  EXPECT_THAT(beat(1), ElementsAre("start 13.1 on 1[0]"));
}

TEST_F(Steered, AnEncodeJobIsStoppedWithTheLastJobThatNeedsIt) {
  submit(pinned(1), 3, "r");
  EXPECT_THAT(happen(JobsStopped{{{11}}, cancelled}), ElementsAre("cancelled [11]"));
  EXPECT_THAT(happen(JobsStopped{{{12}}, cancelled}),
              ElementsAre("cancelled [12]", "cancelled [10]"));
}

TEST_F(Steered, ASearchWhoseJobsAllFailAlikeIsPausedThoughItKeepsAddingMore) {
  join(1, cpus(1));
  submit(pinned(1), 1);
  Changes last;
  for (int job = 10; job < 15; ++job) {
    happen(SweepQueued{pinned(1), {{{job + 1}, {1}}}});
    last = fail(1, job, Cause::job);
  }
  EXPECT_THAT(last, testing::Contains("pause 1"));
}

TEST_F(Steered, FeaturesThatHaveBeenDeletedAreMadeAgain) {
  join(1, cpus(1));
  submit(pinned(1), 1, "r");
  end(1, 10);
  EXPECT_THAT(submit(pinned(2), 1, "r"), ElementsAre("20 reuses 10"));
  happen(FeaturesListed{});
  EXPECT_THAT(submit(pinned(3), 1, "r"), ElementsAre("start 30.1 on 1[0]"));
}

TEST_F(Steered, ATwinIsReusedOnceTheSweepIsKnownToHaveItsHardware) {
  twins = {{10, {{{5}, Device::gpu}}}, {11, {{{6}, Device::gpu}, {{7}, Device::cpu}}}};
  EXPECT_THAT(submit({{1}}, 2), IsEmpty());
  happen(WorkerJoined{{{1}, 1, cpus(1)}});
  EXPECT_THAT(beat(1), testing::IsSupersetOf({"pin cpu fp32", "copy 7 to 11"}));
  twins = {{20, {{{7}, Device::cpu}}}};
  EXPECT_THAT(submit(pinned(2), 1), testing::Contains("copy 7 to 20"));
}

}  // namespace
}  // namespace emosweep
