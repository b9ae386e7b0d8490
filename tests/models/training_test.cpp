#include <cstdio>

#include <gmock/gmock.h>
#include <sys/stat.h>

#include "common/base/file.h"
#include "models/emotionic/emotionic.h"
#include "models/layers/safetensors.h"
#include "tests/models/text_fixtures.h"
#include "worker/trainer/adam.h"
#include "worker/trainer/jobs.h"

namespace emosweep {
namespace {

class Training : public OnDevice {
 protected:
  RankJob a_job(const std::string& changes) {
    write_file(folder / "dataset", serialize_dataset(dataset));
    save_safetensors(folder / "features", {{"features", features}});
    return {
        .task = {JobKind::train, "emotionic", small_settings(changes), 1, {"validation.macro_f1"}},
        .inputs = {{file_name::dataset, folder / "dataset"},
                   {file_name::features, folder / "features"}},
        .output = folder.path(),
        .device = GetParam()};
  }

  Outcome run(const std::string& changes) {
    curve.clear();
    Reporter reporter(0, [&](const TrainerEvent& event) {
      if (const auto* point = std::get_if<Measured>(&event)) {
        curve.push_back(point->metrics.at("validation.macro_f1"));
      }
    });
    return train(a_job(changes), Group(device()), reporter);
  }

  // Returns the last event of rank 0. NCCL shares a card only between ranks that seem to be on
  // different machines.
  Json run_processes(RankJob job, int ranks) const {
    const ScratchFolder meeting;
    mkfifo((meeting / "0").c_str(), S_IRWXU);
    job.rendezvous = meeting / "store";
    job.ranks = ranks;
    std::vector<std::FILE*> inputs;
    for (job.rank = 0; job.rank < ranks; ++job.rank) {
      const std::string command =
          fmt::format("NCCL_HOSTID=host{0} '{1}' >'{2}/{0}'", job.rank,
                      sibling_program("emosweep-trainer").string(), meeting.path().string());
      inputs.push_back(popen(command.c_str(), "we"));  // NOLINT(bugprone-command-processor)
      fmt::print(inputs.back(), "{}\n", dump_json(job));
      std::fflush(inputs.back());
    }
    const std::string events = read_file(meeting / "0");
    std::ranges::for_each(inputs, pclose);
    return parse_json(events.substr(events.rfind('\n', events.size() - 2) + 1));
  }

  ScratchFolder folder;
  Random random{6};
  Dataset dataset = random_dataset(random, 20);
  Tensor features = random_features(random, dataset);
  std::vector<double> curve;
};
RUN_ON_EVERY_DEVICE(Training);

TEST_P(Training, LearnsLabelsThatTheFeaturesGiveAway) {
  for (int row = 0; const auto& split : dataset.splits) {
    for (const Dialogue& dialogue : split) {
      for (const Utterance& utterance : dialogue.utterances) {
        features[row++][utterance.label.value_or(test_labels)] += 4;
      }
    }
  }
  EXPECT_GT(std::get<Succeeded>(run(R"({"epochs": 10})")).metrics.at("test.accuracy"), 0.95);
}

TEST_P(Training, StopsWhenPatienceRunsOutAndScoresTheBestEpochsWeights) {
  const auto patient = std::get<Succeeded>(run(R"({"epochs": 100, "patience": 3})"));
  const int best = std::ranges::max_element(curve) - curve.begin() + 1;
  EXPECT_EQ(patient.details["best_epoch"], best);
  EXPECT_EQ(curve.size(), best + 3);
  EXPECT_EQ(patient.metrics.at("validation.macro_f1"), curve[best - 1]);
  EXPECT_THAT(patient.warnings, testing::IsEmpty());

  const auto cut_short = std::get<Succeeded>(run(fmt::format(R"({{"epochs": {}}})", best)));
  EXPECT_NEAR(cut_short.metrics.at("test.loss"), patient.metrics.at("test.loss"), 1e-4);
  EXPECT_THAT(cut_short.warnings,
              testing::ElementsAre(testing::HasSubstr("the best epoch was the last")));
}

TEST_P(Training, TestLabelsChangeNothingButTestScores) {
  const auto before = std::get<Succeeded>(run("{}"));
  const std::string predictions = read_file(folder / file_name::predictions);
  for (Dialogue& dialogue : dataset[Split::test]) {
    for (Utterance& utterance : dialogue.utterances) {
      utterance.label = 1;
    }
  }
  const auto after = std::get<Succeeded>(run("{}"));
  EXPECT_EQ(read_file(folder / file_name::predictions), predictions);
  EXPECT_EQ(after.details["best_epoch"], before.details["best_epoch"]);
  EXPECT_NE(after.metrics.at("test.loss"), before.metrics.at("test.loss"));
}

TEST_P(Training, DivergesRatherThanReportANumberThatIsNotFinite) {
  features[0][0] = NAN;
  EXPECT_THAT(std::get<Diverged>(run("{}")).reason, testing::HasSubstr("epoch 1"));
}

TEST_P(Training, ProcessesOfTwoRanksEndWhereOneDoes) {
  const Json alone = run_processes(a_job("{}"), 1).at("succeeded");
  const Json shared = run_processes(a_job("{}"), 2).at("succeeded");
  EXPECT_EQ(shared["details"]["ranks"], 2);
  EXPECT_EQ(shared["details"]["test"]["confusion"], alone["details"]["test"]["confusion"]);
  EXPECT_NEAR(shared["metrics"]["test.loss"], alone["metrics"]["test.loss"], 1e-4);
}

// These sum their gradients during the backward pass, which on a GPU has a thread of its own.
TEST_P(Training, ProcessesOfTwoRanksOfATextModelEndWhereOneDoes) {
  for (const char* model : {"roberta", "topk"}) {
    RankJob job = a_job("{}");
    const RankJob text = text_job(model, R"({"epochs": 1, "token_budget": 200})");
    job.task = text.task;
    job.inputs.insert(text.inputs.begin(), text.inputs.end());
    const auto test_loss = [&](int ranks) -> double {
      return run_processes(job, ranks).at("succeeded").at("metrics").at("test.loss");
    };
    EXPECT_NEAR(test_loss(2), test_loss(1), 1e-4) << model;
  }
}

TEST_P(Training, AProcessOnStockOpsEndsWhereOneOnOurKernelsDoes) {
  RankJob job = a_job("{}");
  const Json own = run_processes(job, 1).at("succeeded");
  const std::string weights = read_file(folder / file_name::weights);
  job.stock_ops = true;
  const Json stock = run_processes(job, 1).at("succeeded");
  EXPECT_NEAR(stock["metrics"]["test.loss"], own["metrics"]["test.loss"], 1e-3);
  EXPECT_TRUE(read_file(folder / file_name::weights) != weights) << "they round otherwise";
}

TEST_P(Training, AProcessSaysWhyItFailed) {
  const Json event = run_processes(a_job(R"({"heads": 5})"), 1);
  EXPECT_EQ(event["failed"]["reason"], "heads is 5, which does not divide the feature width, 12");
}

TEST_P(Training, AdamFollowsItsDefinitionWithClippingAndTwoRates) {
  const ModelOptions options = small_model(R"({"grad_clip": 2, "weight_decay": 0.1})", device());
  const EmotionIc model(options);
  Adam adam(model, options.settings, 3);
  NamedTensors expected = model.parameters().snapshot();
  NamedTensors means;
  NamedTensors squares;
  for (int step = 1; step <= 3; ++step) {
    NamedTensors gradients;
    double norm = 0;
    for (const auto& [name, weight] : expected) {
      gradients[name] = random_tensor(random, weight.sizes()).to(device());
      norm = std::hypot(norm, gradients[name].norm().item<double>());
    }
    for (auto& [name, weight] : expected) {
      const Tensor g = gradients[name] * std::min(1.0, 2 / norm) + 0.1 * weight;
      means[name] = step == 1 ? 0.1 * g : 0.9 * means[name] + 0.1 * g;
      squares[name] = step == 1 ? 0.001 * g * g : 0.999 * squares[name] + 0.001 * g * g;
      weight -= (name.starts_with("decoder.") ? 0.02 : 0.01) * means[name] /
                (1 - std::pow(0.9, step)) /
                ((squares[name] / (1 - std::pow(0.999, step))).sqrt() + 1e-8);
    }
    adam.step(gradients);
  }
  for (const auto& [name, weight] : model.parameters().named()) {
    EXPECT_TRUE(is_close(weight, expected[name], 1e-4)) << name;
  }
}

}  // namespace
}  // namespace emosweep
