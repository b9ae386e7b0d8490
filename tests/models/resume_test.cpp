#include <gmock/gmock.h>

#include "common/base/file.h"
#include "models/layers/safetensors.h"
#include "tests/models/text_fixtures.h"
#include "worker/trainer/gradient.h"
#include "worker/trainer/inputs.h"
#include "worker/trainer/training.h"

namespace emosweep {
namespace {

class Resume : public OnDevice {
 protected:
  RankJob a_job(const std::string& model) {
    save_safetensors(folder / "features", {{features_tensor, features}});
    RankJob job = text_job(model, R"({"epochs": 3, "router_noise": 0.5, "token_budget": 200})");
    if (model == "emotionic") {
      job.task.settings = small_settings(R"({"epochs": 50, "patience": 2, "grad_clip": 1})");
    }
    job.inputs[file_name::features] = folder / "features";
    job.checkpoint = folder / "checkpoint";
    return job;
  }

  // Takes a checkpoint before every step. If `wants_stop` then, it stops a step later and resumes.
  Trained train(RankJob job, const std::function<bool()>& wants_stop) {
    while (true) {
      Reporter* own = nullptr;
      Reporter reporter(0, [&](const TrainerEvent& event) {
        if (const auto* point = std::get_if<Measured>(&event)) {
          curve[point->step] = point->metrics;
        } else if (std::holds_alternative<Checkpointed>(event)) {
          own->give_order(wants_stop() ? Order::stop : Order::checkpoint);
        }
      });
      own = &reporter;
      reporter.give_order(Order::checkpoint);
      try {
        return std::get<Trained>(run_training(job, dataset, Group(device()), reporter));
      } catch (const Yielded&) {
        ++stops;
        job.inputs[file_name::checkpoint] = job.checkpoint;
      }
    }
  }

  ScratchFolder folder;
  Random random{3};
  Dataset dataset = random_dataset(random, 12);
  Tensor features = random_features(random, dataset);
  std::map<int, Metrics> curve;
  int stops = 0;
};
RUN_ON_EVERY_DEVICE(Resume);

TEST_P(Resume, AnInterruptedJobEndsWithTheSameBitsAsAnUnbrokenOne) {
  for (const char* model : {"emotionic", "roberta", "topk"}) {
    const Trained unbroken = train(a_job(model), [] { return false; });
    const auto unbroken_curve = std::exchange(curve, {});
    for (const int one_in : {1, 3}) {
      stops = 0;
      const Trained resumed = train(a_job(model), [&] { return random.below(one_in) == 0; });
      EXPECT_GT(stops, 0);
      EXPECT_EQ(resumed.result.metrics, unbroken.result.metrics) << model;
      EXPECT_EQ(resumed.result.details["best_epoch"], unbroken.result.details["best_epoch"]);
      EXPECT_EQ(Json(resumed.predictions), Json(unbroken.predictions)) << model;
      EXPECT_EQ(std::exchange(curve, {}), unbroken_curve) << model;
      for (const auto& [name, weight] : unbroken.weights) {
        EXPECT_TRUE(resumed.weights.at(name).cpu().equal(weight.cpu())) << name;
      }
    }
  }
}

TEST_P(Resume, SmallerMicroBatchesChangeNoGradient) {
  const auto gradient = [&](int squeeze, int& runs) {
    RankJob job = a_job("emotionic");
    job.squeeze = squeeze;
    const Examples examples = make_examples(job, dataset, device(), [&] { return features; });
    return batch_gradient(*make_model(job, examples, test_labels, device()), examples,
                          examples.for_training(), 1, Group(device()), nullptr, [&] { ++runs; })
        .gradients;
  };
  int whole_runs = 0;
  int squeezed_runs = 0;
  const NamedTensors squeezed = gradient(2, squeezed_runs);
  for (const auto& [name, expected] : gradient(0, whole_runs)) {
    EXPECT_TRUE(is_close(squeezed.at(name), expected, 1e-4)) << name;
  }
  EXPECT_EQ(whole_runs, 1);
  EXPECT_GE(squeezed_runs, 4);
}

}  // namespace
}  // namespace emosweep
