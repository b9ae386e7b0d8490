#include "models/emotionic/emotionic.h"

#include "tests/models/fixtures.h"
#include "tests/models/plain_emotionic.h"
#include "worker/trainer/examples.h"

namespace emosweep {
namespace {

const std::vector<std::string> causal_variants{
    "{}",
    R"({"attention": "none"})",
    R"({"attention": "mha"})",
    R"({"attention": "self_only"})",
    R"({"attention": "others_only"})",
    R"({"attention_scaled": true})",
    R"({"recurrence": "none"})",
    R"({"recurrence": "gru"})",
    R"({"recurrence": "self_only"})",
    R"({"recurrence": "others_only"})",
    R"({"attention": "none", "recurrence": "none"})",
};

std::vector<std::string> all_variants() {
  std::vector<std::string> variants = causal_variants;
  variants.emplace_back(R"({"hidden_size": 130})");  // Wide products take another route,
  variants.emplace_back(R"({"hidden_size": 128})");  // and round ones are packed in another way.
  variants.emplace_back(R"({"causal": false})");
  variants.emplace_back(R"({"causal": false, "attention": "others_only"})");
  return variants;
}

class EmotionIcTest : public OnDevice {
 protected:
  Examples examples() const { return {dataset, features, device()}; }

  void expect_to_match_the_equations(const ModelOptions& options, float dropout, double tolerance) {
    const EmotionIc model(options);
    PlainEmotionIc plain(options.settings, model.parameters().named());
    const Examples all = examples();
    const Batch batch = all.batch(all.all(Split::train));
    const Tensor fast = model.emissions(batch, {dropout, 5, batch.utterances});
    const Tensor expected = plain.emissions(batch, dropout, 5);
    EXPECT_TRUE(is_close(fast, expected, tolerance));

    const Tensor direction = random_tensor(random, fast.sizes());
    (fast * direction.to(device())).sum().backward();
    (expected * direction).sum().backward();
    for (const auto& [name, weight] : model.parameters().named()) {
      if (!name.starts_with("decoder.")) {
        EXPECT_TRUE(is_close(weight.grad(), plain.weights().at(name).grad(), tolerance)) << name;
      }
    }
  }

  Random random{1};
  Dataset dataset = random_dataset(random, 9);
  Tensor features = random_features(random, dataset);
};
RUN_ON_EVERY_DEVICE(EmotionIcTest);

TEST_P(EmotionIcTest, EveryVariantMatchesTheEquationsInValuesAndGradients) {
  for (const std::string& variant : all_variants()) {
    for (const auto& [dropout, is_stock] : {std::pair{0.0F, false}, {0.3F, false}, {0.3F, true}}) {
      SCOPED_TRACE(fmt::format("{} at dropout {}, stock: {}", variant, dropout, is_stock));
      const StockOps stock(is_stock);
      expect_to_match_the_equations(small_model(variant, device()), dropout, 1e-4);
    }
  }
}

// Without attention, whose ReLU rounding may tip.
TEST_P(EmotionIcTest, Bf16StaysNearTheEquations) {
  ModelOptions options = small_model(R"({"attention": "none"})", device());
  options.precision = Precision::bf16;
  expect_to_match_the_equations(options, 0.3F, 0.05);
}

TEST_P(EmotionIcTest, ADialoguesEmissionsDoNotDependOnItsBatch) {
  const Examples all = examples();
  const Selection dialogues = all.all(Split::train);
  for (const std::string& variant : all_variants()) {
    const EmotionIc model(small_model(variant, device()));
    const auto emissions = [&](const Selection& selection) {
      const Batch batch = all.batch(selection);
      return model.emissions(batch, {0.3F, 5, batch.utterances});
    };
    const Tensor together = emissions(dialogues);
    for (const Example* one : dialogues) {
      EXPECT_TRUE(is_close(emissions({one}), together.narrow(0, one->first_row, one->length), 1e-5))
          << variant;
    }
  }
}

TEST_P(EmotionIcTest, OnlyAModelThatIsNotCausalSeesLaterUtterances) {
  const Tensor x = random_tensor(random, {7, test_width}).to(device());
  const Batch whole{.speakers = {{0, 1, 1, 2, 0, 1, 0}}, .features = x};
  const Batch beginning{.speakers = {{0, 1, 1, 2}}, .features = x.slice(0, 0, 4)};
  const auto ignores_the_rest = [&](const std::string& variant) {
    const EmotionIc model(small_model(variant, device()));
    return is_close(model.emissions(beginning), model.emissions(whole).slice(0, 0, 4), 1e-5);
  };
  for (const std::string& variant : causal_variants) {
    EXPECT_TRUE(ignores_the_rest(variant)) << variant;
  }
  EXPECT_FALSE(ignores_the_rest(R"({"causal": false})"));
}

TEST_P(EmotionIcTest, PredictionsDoNotDependOnTheGoldLabels) {
  const Examples all = examples();
  const Batch batch = all.batch(all.all(Split::test));
  Batch blind = batch;
  blind.labels = at::full_like(batch.labels, no_label);
  for (const char* variant : {"{}", R"({"decode": "online"})", R"({"decoder": "linear_crf"})",
                              R"({"decoder": "softmax"})"}) {
    const EmotionIc model(small_model(variant, device()));
    EXPECT_TRUE(model.evaluate(batch).predicted.equal(model.evaluate(blind).predicted)) << variant;
    EXPECT_NEAR(model.evaluate(blind).loss.item<double>(), 0, 1e-6) << variant;
  }
}

}  // namespace
}  // namespace emosweep
