#include <gmock/gmock.h>

#include "common/base/file.h"
#include "models/layers/dropout.h"
#include "models/layers/linear.h"
#include "models/layers/safetensors.h"
#include "models/text/ngrams.h"
#include "tests/models/fixtures.h"

namespace emosweep {
namespace {

using LayerTest = OnDevice;
RUN_ON_EVERY_DEVICE(LayerTest);

TEST_P(LayerTest, LinearMatchesLibtorchAtAnyShapeAndPrecision) {
  Random random(3);
  for (const auto [rows, inputs, outputs] : {std::array{1, 1, 1},
                                             {1, 33, 7},
                                             {5, 1, 9},
                                             {9, 17, 1},
                                             {300, 130, 257},
                                             {64, 128, 192},
                                             {96, 416, 144}}) {
    for (const auto& [precision, tolerance] :
         {std::pair{Precision::fp32, 1e-5}, {Precision::bf16, 0.02}}) {
      SCOPED_TRACE(fmt::format("{} × {} × {} in {}", rows, inputs, outputs, name_of(precision)));
      Parameters parameters(1, device());
      const Linear layer = Linear::make(parameters, "layer", inputs, outputs);
      const Tensor x = random_tensor(random, {rows, inputs}).to(device()).requires_grad_();
      const Tensor d_y = random_tensor(random, {rows, outputs}).to(device());
      const Tensor y = layer(x, precision);
      y.backward(d_y);
      EXPECT_TRUE(is_close(y, at::linear(x, layer.weight, layer.bias), tolerance));
      EXPECT_TRUE(is_close(x.grad(), d_y.mm(layer.weight), tolerance));
      EXPECT_TRUE(is_close(layer.weight.grad(), d_y.t().mm(x), tolerance));
      EXPECT_TRUE(is_close(layer.bias.grad(), d_y.sum(0), tolerance));
    }
  }
}

TEST_P(LayerTest, DropoutKeepsTheMeanAndDrawsIndependentMasks) {
  const Tensor ones = at::ones({400, 500}, device());
  const Tensor utterances = at::arange(400, ones.options().dtype(at::kInt));
  const Dropout dropout{0.3F, 1, utterances};
  const Tensor mask = dropout(ones);
  EXPECT_NEAR(mask.mean().item<double>(), 1, 0.01);
  EXPECT_NEAR((mask == 0).mean(at::kDouble).item<double>(), 0.3, 0.005);

  const auto both_drop = [&](const Tensor& other) {
    return ((mask == 0) & (other == 0)).mean(at::kDouble).item<double>();
  };
  EXPECT_NEAR(both_drop(dropout.at("elsewhere")(ones)), 0.09, 0.005);
  EXPECT_NEAR(both_drop(Dropout{0.3F, 2, utterances}(ones)), 0.09, 0.005);
  EXPECT_NEAR(both_drop(mask.roll(1, 0)), 0.09, 0.005);
  EXPECT_NEAR(both_drop(mask.roll(1, 1)), 0.09, 0.005);
}

TEST(Safetensors, ComeBackAsSavedAndAreRefusedWhenCutShort) {
  Random random(4);
  const NamedTensors saved{{"a", random_tensor(random, {3}).to(at::kBFloat16)},
                           {"b", random_tensor(random, {4, 5}).t()}};
  const ScratchFolder folder;
  save_safetensors(folder / "whole", saved);
  for (const auto& [name, tensor] : saved) {
    EXPECT_TRUE(load_safetensors(folder / "whole").at(name).equal(tensor)) << name;
  }
  const std::string bytes = read_file(folder / "whole");
  for (const std::size_t size :
       {std::size_t{0}, std::size_t{5}, std::size_t{30}, bytes.size() - 1}) {
    write_file(folder / "part", bytes.substr(0, size));
    EXPECT_THROW(load_safetensors(folder / "part"), Error) << size;
  }
}

TEST(Ngrams, IgnoreCaseButNotOrderOrPunctuation) {
  const std::vector<std::string_view> texts{"Été is here!", "été IS  here !", "here is été!",
                                            "été is here?", ""};
  const Tensor features = hash_ngrams(texts, 256, 1);
  EXPECT_TRUE(features[0].equal(features[1]));
  EXPECT_FALSE(features[0].equal(features[2]));
  EXPECT_FALSE(features[0].equal(features[3]));
  EXPECT_TRUE(is_close(features.norm(2, 1), at::tensor({1.0, 1.0, 1.0, 1.0, 0.0}), 1e-6));
  EXPECT_FALSE(features.equal(hash_ngrams(texts, 256, 2)));
}

}  // namespace
}  // namespace emosweep
