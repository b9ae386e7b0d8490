#include <future>

#include "common/base/file.h"
#include "common/metrics/scores.h"
#include "models/emotionic/emotionic.h"
#include "tests/models/fixtures.h"
#include "worker/trainer/evaluate.h"
#include "worker/trainer/gradient.h"

namespace emosweep {
namespace {

// Each rank has a thread and a model of its own, and they talk through Gloo's sockets.
template <typename Work>
auto on_ranks(int size, const Work& work) {
  const ScratchFolder folder;
  const auto run = [&](int rank) {
    return work(EmotionIc(small_model("{}", at::kCPU)),
                Group(folder / "store", rank, size, at::kCPU));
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

// With 1 or 2 dialogues some ranks have none, and with 400 evaluation takes several batches.
class Ranks : public testing::TestWithParam<int> {
 protected:
  Random random{5};
  Dataset dataset = random_dataset(random, GetParam());
  Examples examples{dataset, random_features(random, dataset), at::kCPU};
};
INSTANTIATE_TEST_SUITE_P(Dialogues, Ranks, testing::Values(1, 2, 11, 400),
                         testing::PrintToStringParamName());

TEST_P(Ranks, GiveTheSameGradientsWithDropoutOn) {
  const auto gradient = [&](const Model& model, const Group& group) {
    return batch_gradient(model, examples, examples.all(Split::train), 9, group);
  };
  const BatchGradient alone = on_ranks(1, gradient).front();
  ASSERT_GT(alone.gradients.at("attention.0.content.weight").norm().item<double>(), 0);
  for (const int size : {2, 3}) {
    const auto results = on_ranks(size, gradient);
    for (const BatchGradient& shared : results) {
      EXPECT_TRUE(is_close(shared.loss, alone.loss, 1e-5));
      for (const auto& [name, expected] : alone.gradients) {
        EXPECT_TRUE(is_close(shared.gradients.at(name), expected, 1e-4)) << name << " of " << size;
        EXPECT_TRUE(shared.gradients.at(name).equal(results.front().gradients.at(name))) << name;
      }
    }
  }
}

TEST_P(Ranks, GiveTheSameConfusionMatrix) {
  const auto evaluation = [&](const Model& model, const Group& group) {
    return evaluate(model, examples, Split::test, group);
  };
  const auto confusion = [&](const SplitEvaluation& result) {
    return analyse_split(dataset, Split::test, result.predicted).at("confusion");
  };
  const SplitEvaluation alone = on_ranks(1, evaluation).front();
  for (const int size : {2, 3}) {
    for (const SplitEvaluation& shared : on_ranks(size, evaluation)) {
      EXPECT_EQ(confusion(shared), confusion(alone));
      EXPECT_EQ(shared.predicted, alone.predicted);
      EXPECT_NEAR(shared.loss, alone.loss, 1e-6);
    }
  }
}

}  // namespace
}  // namespace emosweep
