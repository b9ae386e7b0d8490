#include "tests/models/fixtures.h"

#include "worker/trainer/backends/cards.h"
#include "worker/trainer/machine.h"

namespace emosweep {

void OnDevice::SetUp() {
  if (GetParam() == Device::gpu && probe_hardware().gpus == 0) {
    GTEST_SKIP() << "there is no GPU";
  }
  if (GetParam() == Device::gpu) {
    use_gpu(0);
  }
}

at::Device OnDevice::device() const {
  return GetParam() == Device::gpu ? at::Device(at::kCUDA, 0) : at::Device(at::kCPU);
}

testing::AssertionResult is_close(const Tensor& actual, const Tensor& expected, double tolerance) {
  if (!actual.defined() || actual.sizes() != expected.sizes()) {
    return testing::AssertionFailure() << "its shape is not " << expected.sizes();
  }
  const Tensor wanted = expected.detach().to(at::kCPU, at::kDouble);
  const auto error =
      (actual.detach().to(at::kCPU, at::kDouble) - wanted).abs().max().item<double>();
  const double scale = std::max(wanted.abs().max().item<double>(), 0.01);
  return testing::AssertionResult(error <= tolerance * scale)
         << "it is off by " << error << " at a scale of " << scale;
}

void expect_close(const BatchGradient& actual, const BatchGradient& expected, double tolerance) {
  EXPECT_TRUE(is_close(actual.loss, expected.loss, tolerance / 10));
  ASSERT_EQ(actual.gradients.size(), expected.gradients.size());
  for (const auto& [name, gradient] : expected.gradients) {
    EXPECT_TRUE(is_close(actual.gradients.at(name), gradient, tolerance)) << name;
  }
}

Tensor random_tensor(Random& random, at::IntArrayRef shape) {
  Tensor tensor = at::empty(shape);
  std::generate_n(floats(tensor), tensor.numel(), [&] { return 2 * random.uniform() - 1; });
  return tensor;
}

Settings small_settings(const std::string& changes) {
  Json settings = parse_json(R"({
    "epochs": 3, "patience": 0, "batch_size": 5, "lr": 0.01, "crf_lr": 0.02, "weight_decay": 0.001,
    "dropout": 0.3, "grad_clip": 0, "hidden_size": 10,
    "attention": "immha", "attention_layers": 2, "heads": 3, "causal": true,
    "attention_scaled": false,
    "recurrence": "diagru", "recurrence_layers": 2,
    "mu_self": 3, "gamma_self": 1, "mu_other": 0.5, "gamma_other": 2,
    "decoder": "skipcrf", "decode": "viterbi", "contagion": "every_turn"})");
  settings.update(parse_json(changes));
  return settings;
}

ModelOptions small_model(const std::string& changes, at::Device device) {
  return {small_settings(changes), test_width, test_labels, 7, device};
}

Dataset random_dataset(Random& random, int dialogues_per_split) {
  Dataset dataset{.labels = {"anger", "joy", "neutral"}, .neutral = 2};
  for (auto& split : dataset.splits) {
    split.resize(dialogues_per_split);
    for (Dialogue& dialogue : split) {
      const int speakers = 1 + random.below(4);
      dialogue.utterances.resize(1 + random.below(7));
      for (Utterance& utterance : dialogue.utterances) {
        utterance.speaker = std::to_string(random.below(speakers));
        for (int word = random.below(5); word > 0; --word) {
          utterance.text += std::array{" you", " what", " oh no", "!", " é"}.at(random.below(5));
        }
        utterance.label =
            random.below(5) > 0 ? std::optional(random.below(test_labels)) : std::nullopt;
      }
    }
    split.front().utterances.front().label = 0;
  }
  return dataset;
}

Tensor random_features(Random& random, const Dataset& dataset) {
  return random_tensor(random, {count_utterances(dataset), test_width});
}

}  // namespace emosweep
