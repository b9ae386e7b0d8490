#include <gmock/gmock.h>

#include "common/base/random.h"
#include "common/job/turns.h"
#include "common/metrics/confusion.h"
#include "common/metrics/scores.h"
#include "common/metrics/subsets.h"
#include "tests/support/outside.h"

namespace emosweep {
namespace {

using testing::ElementsAre;

TEST(Metrics, EqualScikitLearns) {
  SKIP_WITHOUT_ORACLES();
  Random random(1);
  Json cases = Json::array();
  std::vector<Confusion> ours;
  for (int i = 0; i < 40; ++i) {
    // Short cases leave some classes without a gold or a predicted utterance.
    const int labels = 2 + random.below(6);
    Json& made = cases.emplace_back(Json{{"labels", labels}, {"neutral", random.below(labels)}});
    Confusion& confusion = ours.emplace_back(labels);
    for (int rows = 1 + random.below(i % 2 == 0 ? 6 : 200); rows > 0; --rows) {
      const int gold = random.below(labels);
      const int predicted = random.below(2) == 0 ? gold : random.below(labels);
      made["gold"].push_back(gold);
      made["predicted"].push_back(predicted);
      confusion.add(gold, predicted);
    }
  }
  const Json expected = ask_oracle("metrics.py", cases);
  for (std::size_t i = 0; i < ours.size(); ++i) {
    SCOPED_TRACE(dump_json(cases[i]));
    EXPECT_EQ(Json(ours[i].rows()), expected[i]["confusion"]);
    for (const auto& [name, value] : ours[i].metrics(cases[i]["neutral"].get<int>())) {
      EXPECT_NEAR(value, expected[i]["metrics"].at(name), 1e-12) << name;
    }
    for (int label = 0; const Json& wanted : expected[i]["classes"]) {
      const auto [precision, recall, f1, support] = ours[i].class_scores(label++);
      EXPECT_THAT(
          (std::vector<double>{precision, recall, f1, static_cast<double>(support)}),
          testing::Pointwise(testing::DoubleNear(1e-12), wanted.get<std::vector<double>>()));
    }
  }
}

Dataset one_dialogue() {
  Dataset dataset{.labels = {"joy", "neutral"}, .neutral = 1};
  dataset[Split::test] = {
      {"1", {{"A", "", 0}, {"B", "", 0}, {"A", "", 0}, {"A", "", 1}, {"B", ""}, {"B", "", 1}}}};
  return dataset;
}

TEST(Metrics, LeaveOutUnlabelledUtterancesButCountNeutralOnesTakenForEmotions) {
  const Metrics metrics = score_split(one_dialogue(), Split::test, std::vector{0, 0, 0, 0, 0, 1});
  EXPECT_DOUBLE_EQ(metrics.at("test.accuracy"), 4.0 / 5);
  EXPECT_DOUBLE_EQ(metrics.at("test.micro_f1_no_neutral"), 6.0 / 7);
}

TEST(Subsets, GoByTheGoldLabelsOfBothUtterances) {
  const auto members = [](Subset subset) {
    return subset_members(one_dialogue(), Split::test, subset);
  };
  EXPECT_THAT(members(Subset::inertia), ElementsAre(0, 0, 1, 0, 0, 0));
  EXPECT_THAT(members(Subset::contagion), ElementsAre(0, 1, 1, 0, 0, 1));
  EXPECT_THAT(members(Subset::shift), ElementsAre(0, 0, 0, 1, 0, 0));
}

TEST(Turns, FindTheLatestOfTheSameAndOfAnotherSpeaker) {
  using P = Predecessors;
  EXPECT_THAT(find_predecessors(std::vector{0, 0, 1, 2, 2, 0}),
              ElementsAre(P{-1, -1}, P{0, -1}, P{-1, 1}, P{-1, 2}, P{3, 2}, P{1, 4}));
}

}  // namespace
}  // namespace emosweep
