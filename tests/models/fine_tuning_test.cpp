#include <gmock/gmock.h>

#include "tests/models/hugging_face_step.h"
#include "tests/models/text_fixtures.h"
#include "worker/trainer/adam.h"
#include "worker/trainer/gradient.h"
#include "worker/trainer/training.h"

namespace emosweep {
namespace {

class FineTuning : public OnDevice {
 protected:
  Random random{9};
};
RUN_ON_EVERY_DEVICE(FineTuning);

TEST_P(FineTuning, AStepMatchesHuggingFacesStoredOne) {
  expect_hugging_faces_step(stored_step(), device());
}

TEST_P(FineTuning, TheRateRisesAndThenFallsInALine) {
  const RankJob job = text_job("roberta", R"({"lr": 0.6, "warmup": 0.3})");
  const auto [examples, model] = TextModel(job, random_dataset(random, 1), device());
  const Tensor bias = model->parameters().named().at("classifier.bias");
  Adam adam(*model, job.task.settings, 6);
  // Under a constant gradient, each of Adam's steps is as long as the rate.
  for (const double rate : {0.3, 0.6, 0.6, 0.45, 0.3, 0.15}) {
    const auto before = bias[0].item<double>();
    adam.step({{"classifier.bias", at::ones_like(bias)}});
    EXPECT_NEAR(before - bias[0].item<double>(), rate, 1e-4);
  }
}

TEST_P(FineTuning, AFractionOfAnEpochCutsTheLastOneShort) {
  Dataset dataset = random_dataset(random, 2);
  dataset[Split::train].assign(40, {"", {{"", "Oh", 1}}});
  dataset[Split::validation] = dataset[Split::train];
  for (const auto& [epochs, whole, utterances] :
       {std::tuple{0.001, 1, 4}, {0.3, 1, 12}, {1.0, 1, 40}, {1.1, 2, 44}, {2.01, 2, 80}}) {
    SCOPED_TRACE(epochs);
    // Every utterance then has the same loss, so that is the mean of any part.
    const RankJob job = text_job(
        "roberta",
        fmt::format(R"({{"epochs": {}, "batch_size": 4, "lr": 0, "dropout": 0}})", epochs));
    std::vector<double> losses;
    Reporter reporter(0, [&](const TrainerEvent& event) {
      if (const auto* measured = std::get_if<Measured>(&event)) {
        losses.push_back(measured->metrics.at("train.loss"));
      }
    });
    const Succeeded result =
        std::get<Trained>(run_training(job, dataset, Group(device()), reporter)).result;
    EXPECT_EQ(result.details.at("train_utterances"), utterances);
    const double loss = result.metrics.at("validation.loss");
    EXPECT_THAT(losses, testing::Pointwise(testing::DoubleNear(1e-4), std::vector(whole, loss)));
  }
}

TEST_P(FineTuning, TheTokenBudgetChangesNoGradient) {
  const Dataset dataset = random_dataset(random, 6);
  for (const char* name : {"roberta", "topk"}) {
    const auto gradients = [&](int budget) {
      const std::string changes =
          fmt::format(R"({{"token_budget": {}, "context": "all", "router_noise": 1}})", budget);
      const auto [examples, model] = TextModel(text_job(name, changes), dataset, device());
      return batch_gradient(*model, examples, examples.for_training(), 1, Group(device()));
    };
    const BatchGradient at_once = gradients(1 << 20);
    for (const int budget : {1, 200}) {
      SCOPED_TRACE(fmt::format("{} at {}", name, budget));
      expect_close(gradients(budget), at_once, 1e-4);
    }
  }
}

TEST_P(FineTuning, StockOpsGiveTheSameGradients) {
  const Dataset dataset = random_dataset(random, 6);
  for (const char* name : {"roberta", "topk"}) {
    const auto gradients = [&](bool is_stock) {
      const StockOps stock(is_stock);
      const auto [examples, model] =
          TextModel(text_job(name, R"({"context": 3})"), dataset, device());
      return batch_gradient(*model, examples, examples.for_training(), 1, Group(device()));
    };
    SCOPED_TRACE(name);
    expect_close(gradients(true), gradients(false), 1e-4);
  }
}

TEST_P(FineTuning, Bf16StaysNearFp32) {
  const Dataset dataset = random_dataset(random, 6);
  const auto gradient = [&](Precision precision) {
    RankJob job = text_job("roberta", R"({"context": 2})");
    job.precision = precision;
    const auto [examples, model] = TextModel(job, dataset, device());
    return batch_gradient(*model, examples, examples.for_training(), 1, Group(device()))
        .gradients.at("roberta.encoder.layer.0.attention.self.value.weight");
  };
  EXPECT_TRUE(is_close(gradient(Precision::bf16), gradient(Precision::fp32), 0.05));
  EXPECT_FALSE(is_close(gradient(Precision::bf16), gradient(Precision::fp32), 1e-5));
}

}  // namespace
}  // namespace emosweep
