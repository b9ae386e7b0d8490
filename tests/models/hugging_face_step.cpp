#include "tests/models/hugging_face_step.h"

#include "common/base/file.h"
#include "models/layers/safetensors.h"
#include "tests/models/text_fixtures.h"
#include "worker/trainer/adam.h"
#include "worker/trainer/gradient.h"

namespace emosweep {

Json stored_step() {
  return parse_json(read_file("tests/vectors/step.json"));
}

void expect_hugging_faces_step(const Json& step, at::Device device) {
  Dataset dataset{.labels = {"a", "b", "c"}};
  for (std::size_t i = 0; i < step["texts"].size(); ++i) {
    dataset[Split::train].push_back({"", {{"", step["texts"][i], step["labels"][i].get<int>()}}});
  }
  const RankJob job = text_job("roberta", dump_json(step["settings"]), step["model"]);
  const auto [examples, model] = TextModel(job, dataset, device);
  const NamedTensors& weights = model->parameters().named();
  const NamedTensors theirs = load_safetensors(step["out"]);
  for (const std::string name : {"classifier.weight", "classifier.bias"}) {
    weights.at(name).detach().copy_(theirs.at("first." + name));
  }

  const Selection batch = examples.for_training();
  const auto [loss, gradients] = batch_gradient(*model, examples, batch, 1, Group(device));
  EXPECT_TRUE(is_close(loss / std::ssize(batch), theirs.at("loss"), 1e-5));
  EXPECT_EQ(3 + 2 * gradients.size(), theirs.size());
  for (const auto& [name, gradient] : gradients) {
    EXPECT_TRUE(is_close(gradient, theirs.at("gradient." + name), 2e-4)) << name;
  }

  Adam(*model, job.task.settings, 1).step(gradients);
  for (const auto& [name, weight] : weights) {
    // A key's bias has no gradient but rounding error, whose sign Adam would follow.
    if (!name.ends_with("key.bias")) {
      const Tensor error = (weight.detach().cpu() - theirs.at("next." + name)).abs().mean();
      EXPECT_LT(error.item<double>(), 0.002 * job.task.settings.real("lr")) << name;
    }
  }
}

}  // namespace emosweep
