#include <gmock/gmock.h>

#include "tests/models/plain_topk.h"
#include "tests/models/text_fixtures.h"
#include "worker/trainer/adam.h"
#include "worker/trainer/gradient.h"
#include "worker/trainer/inputs.h"
#include "worker/trainer/training.h"

namespace emosweep {
namespace {

class TopKTest : public OnDevice {
 protected:
  void expect_to_match_the_plain_model(const RankJob& job) {
    const auto [examples, model] = TextModel(job, dataset, device());
    // So that no two fields are alike, as their encoders are at first.
    for (const auto& entry : model->parameters().named()) {
      entry.second.detach().add_(0.1 * random_tensor(random, entry.second.sizes()).to(device()));
    }
    const PlainTopK plain(job.task.settings, read_encoder_shape(job), model->parameters().named());
    const Batch batch = examples.batch(examples.all(Split::train));
    std::vector<Tensor> windows;
    std::vector<Tensor> probabilities;
    for (const Passage& passage : batch.passages) {
      windows.push_back(plain.window_weights(passage));
      probabilities.push_back(plain.predict(passage));
    }
    const Evaluation routed = model->evaluate(batch);
    EXPECT_TRUE(is_close(routed.windows.exp(), at::stack(windows), 1e-4));
    EXPECT_TRUE(is_close(routed.probabilities, at::stack(probabilities), 1e-4));

    model->training_loss(batch, 1).backward();
    label_loss(at::stack(probabilities).log(), batch.labels.cpu()).backward();
    const auto gradient = [](const Tensor& weight) {
      return weight.grad().defined() ? weight.grad() : at::zeros_like(weight);
    };
    for (const auto& [name, weight] : model->parameters().named()) {
      EXPECT_TRUE(is_close(gradient(weight), gradient(plain.weights().at(name)), 5e-4)) << name;
    }
  }

  Random random{8};
  Dataset dataset = random_dataset(random, 5);
};
RUN_ON_EVERY_DEVICE(TopKTest);

TEST_P(TopKTest, RoutingEqualsComputingEveryFieldInEveryAblation) {
  for (const std::string& variant : topk_variants()) {
    SCOPED_TRACE(variant);
    RankJob job = text_job("topk", variant);
    job.task.settings.values["dropout"] = 0.0;
    expect_to_match_the_plain_model(job);
  }
}

TEST_P(TopKTest, AFieldThatNobodyChoseIsNotUpdatedNotEvenByDecay) {
  for (const char* variant : {"{}", R"({"field_encoders": "shared"})"}) {
    const RankJob job = text_job("topk", variant);
    const auto [examples, model] = TextModel(job, dataset, device());
    Adam adam(*model, job.task.settings, 3);
    const auto step = [&](const Selection& batch) {
      adam.step(batch_gradient(*model, examples, batch, 1, Group(device())).gradients);
      return model->parameters().snapshot();
    };
    const NamedTensors before = step(examples.for_training());
    // A dialogue's first utterance has only window 0.
    for (const auto& [name, weight] : step({examples.for_training().front()})) {
      if (name.starts_with("fields.")) {
        EXPECT_EQ(weight.equal(before.at(name)), !name.starts_with("fields.0.")) << name;
      }
    }
  }
}

TEST_P(TopKTest, NoiseChangesTheRoutesInTrainingAlone) {
  const auto run = [&](const char* changes) {
    const auto [examples, model] = TextModel(text_job("topk", changes), dataset, device());
    const Batch batch = examples.batch(examples.all(Split::train));
    return std::pair(model->training_loss(batch, 1), model->evaluate(batch).loss);
  };
  const auto [calm_training, calm_evaluation] = run("{}");
  const auto [noisy_training, noisy_evaluation] = run(R"({"router_noise": 2})");
  EXPECT_FALSE(is_close(noisy_training, calm_training, 1e-4));
  EXPECT_TRUE(is_close(noisy_evaluation, calm_evaluation, 1e-6));
}

// Four utterances each open with a mark and ramble on. The last speaker's name says how many turns
// back the mark is that gives the label. A shorter window lacks it, and a longer one opens with
// another.
Dataset cued_dialogues(Random& random) {
  Dataset dataset{.labels = {"#", "$", "%", "&"}};
  for (const auto& [split, size] :
       {std::pair{Split::train, 1500}, {Split::validation, 100}, {Split::test, 400}}) {
    dataset[split].resize(size);
    for (Dialogue& dialogue : dataset[split]) {
      std::array<int, 4> marks{};
      for (int& mark : marks) {
        mark = random.below(4);
        dialogue.utterances.push_back(
            {"A", dataset.labels[mark] + std::string(random.below(8), 'x')});
      }
      const int back = random.below(4);
      dialogue.utterances.back().speaker = std::to_string(back);
      dialogue.utterances.back().label = marks.at(3 - back);
    }
  }
  return dataset;
}

TEST_P(TopKTest, RoutingBeatsEveryFixedWindowWhenACueTellsHowFarBackToLook) {
  const Dataset cued = cued_dialogues(random);
  const auto mean_accuracy = [&](const char* model, int context) {
    RankJob job = text_job(model, fmt::format(R"({{"context": {}, "speaker_names": "always",
        "router_noise": 1, "epochs": 8, "batch_size": 32, "dropout": 0}})",
                                              context));
    Reporter silent(1, [](const TrainerEvent&) {});
    double total = 0;
    for (job.task.seed = 1; job.task.seed <= 2; ++job.task.seed) {
      const auto ending = run_training(job, cued, Group(device()), silent);
      total += std::get<Trained>(ending).result.metrics.at("test.accuracy");
    }
    return total / 2;
  };
  const double routed = mean_accuracy("topk", 0);
  RecordProperty("routed", std::to_string(routed));
  for (int context = 0; context <= 3; ++context) {
    const double fixed = mean_accuracy("roberta", context);
    RecordProperty(fmt::format("context_{}", context), std::to_string(fixed));
    EXPECT_GT(routed, fixed + 0.1) << "context " << context;
  }
}

}  // namespace
}  // namespace emosweep
