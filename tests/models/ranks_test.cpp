#include <future>

#include "common/base/file.h"
#include "common/metrics/scores.h"
#include "models/emotionic/emotionic.h"
#include "tests/models/text_fixtures.h"
#include "worker/trainer/evaluate.h"
#include "worker/trainer/gradient.h"

namespace emosweep {
namespace {

// Each rank has a thread and a model of its own, and they talk through Gloo's sockets.
template <typename Work>
auto on_ranks(int size, const Work& work) {
  const ScratchFolder folder;
  const auto run = [&](int rank) {
    return work(Group({.rendezvous = folder / "store", .rank = rank, .ranks = size}, at::kCPU));
  };
  std::vector<std::future<decltype(run(0))>> running;
  running.reserve(size);
  for (int rank = 0; rank < size; ++rank) {
    running.push_back(std::async(std::launch::async, run, rank));
  }
  std::vector<decltype(run(0))> results;
  results.reserve(size);
  for (auto& rank : running) {
    results.push_back(rank.get());
  }
  return results;
}

void expect_the_same_gradients(const std::function<BatchGradient(const Group&)>& gradient) {
  const BatchGradient alone = on_ranks(1, gradient).front();
  ASSERT_GT(alone.gradients.rbegin()->second.norm().item<double>(), 0);
  for (const int size : {2, 3}) {
    const auto results = on_ranks(size, gradient);
    for (const BatchGradient& shared : results) {
      SCOPED_TRACE(fmt::format("{} ranks", size));
      expect_close(shared, alone, 1e-4);
      for (const auto& [name, expected] : alone.gradients) {
        EXPECT_TRUE(shared.gradients.at(name).equal(results.front().gradients.at(name))) << name;
      }
    }
  }
}

void expect_the_same_predictions(const Dataset& dataset,
                                 const std::function<SplitEvaluation(const Group&)>& evaluation) {
  const auto confusion = [&](const SplitEvaluation& result) {
    return analyse_split(dataset, Split::test, result.predictions.labels).at("confusion");
  };
  const SplitEvaluation alone = on_ranks(1, evaluation).front();
  for (const int size : {2, 3}) {
    for (const SplitEvaluation& shared : on_ranks(size, evaluation)) {
      EXPECT_EQ(confusion(shared), confusion(alone));
      EXPECT_EQ(Json(shared.predictions), Json(alone.predictions));
      EXPECT_NEAR(shared.loss, alone.loss, 1e-6);
    }
  }
}

// With 1 or 2 dialogues some ranks have none, and with 400 evaluation takes several batches.
class Ranks : public testing::TestWithParam<int> {
 protected:
  Random random{5};
  Dataset dataset = random_dataset(random, GetParam());
  Examples examples{dataset, random_features(random, dataset), at::kCPU};
  ModelOptions options = small_model("{}", at::kCPU);
};
INSTANTIATE_TEST_SUITE_P(Dialogues, Ranks, testing::Values(1, 2, 11, 400),
                         testing::PrintToStringParamName());

TEST_P(Ranks, GiveTheSameGradientsWithDropoutOn) {
  expect_the_same_gradients([&](const Group& group) {
    return batch_gradient(EmotionIc(options), examples, examples.all(Split::train), 9, group);
  });
}

// Rank 0 replays its step, and sends its buckets after the others have begun to send theirs.
TEST(LargeRanks, GiveTheSameGradientsInSeveralBucketsHoweverEachGetsItsOwn) {
  Random random(5);
  const Dataset dataset = random_dataset(random, 5);
  const Examples examples(dataset, random_features(random, dataset), at::kCPU);
  expect_the_same_gradients([&](const Group& group) {
    const EmotionIc model(small_model(R"({"hidden_size": 512})", at::kCPU));
    Replayer replayer(model.parameters(), std::identity());
    const bool replays = group.rank() == 0 && group.size() > 1;
    return batch_gradient(model, examples, examples.all(Split::train), 9, group,
                          replays ? &replayer : nullptr);
  });
}

TEST_P(Ranks, GiveTheSameConfusionMatrix) {
  expect_the_same_predictions(dataset, [&](const Group& group) {
    return evaluate(EmotionIc(options), examples, Split::test, group);
  });
}

// Its batch is one dialogue's start, so ranks route to different fields, and none to the last.
TEST(TextRanks, GiveTheSameGradientsAndPredictionsThoughTheyRouteApart) {
  Random random(5);
  Dataset dataset = random_dataset(random, 4);
  dataset[Split::train] = {{"", {{"A", "Hello", 0}, {"B", "Go away", 1}, {"A", "Oh", 2}}}};
  std::vector jobs{text_job("roberta", R"({"context": 1})")};
  for (const std::string& variant : topk_variants()) {
    jobs.push_back(text_job("topk", variant));
  }
  for (RankJob& job : jobs) {
    SCOPED_TRACE(dump_json(job.task));
    job.task.settings.values["router_noise"] = 0.5;
    job.task.settings.values["token_budget"] = 200;
    expect_the_same_gradients([&](const Group& group) {
      const auto [examples, model] = TextModel(job, dataset, at::kCPU);
      return batch_gradient(*model, examples, examples.for_training(), 9, group);
    });
    expect_the_same_predictions(dataset, [&](const Group& group) {
      const auto [examples, model] = TextModel(job, dataset, at::kCPU);
      return evaluate(*model, examples, Split::test, group);
    });
  }
}

}  // namespace
}  // namespace emosweep
