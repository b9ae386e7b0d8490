#include <set>

#include <gmock/gmock.h>

#include "models/emotionic/emotionic.h"
#include "tests/models/fixtures.h"
#include "worker/trainer/made_up.h"
#include "worker/trainer/self_check.h"

namespace emosweep {
namespace {

class Replay : public OnDevice {
 protected:
  // A CPU has no graphs. Running the first step's code again, with all that it has captured, shows
  // as well as a graph whether anything but the inputs has changed.
  Recorder recorder() const { return device().is_cuda() ? graph_recorder() : std::identity(); }
};
RUN_ON_EVERY_DEVICE(Replay);

TEST_P(Replay, GivesEachBatchItsOwnLossAndGradients) {
  Random random(2);
  const Dataset dataset = random_dataset(random, 120);
  const Examples examples(dataset, random_features(random, dataset), device());
  const auto batches = draw_batches(examples.for_training(), 9, 1);
  const Group alone(device());
  for (const char* variant :
       {"{}", R"({"causal": false, "recurrence": "gru", "decoder": "linear_crf"})",
        R"({"attention": "others_only", "recurrence": "none", "decoder": "softmax"})",
        R"({"attention": "none", "recurrence": "others_only"})"}) {
    SCOPED_TRACE(variant);
    const EmotionIc model(small_model(variant, device()));
    std::size_t recordings = 0;
    Replayer replayer(model.parameters(), [&, record = recorder()](const Work& work) {
      ++recordings;
      return record(work);
    });
    for (std::uint64_t step = 0; const Selection& batch : batches) {
      const BatchGradient expected = batch_gradient(model, examples, batch, ++step, alone);
      expect_close(batch_gradient(model, examples, batch, step, alone, &replayer), expected, 1e-4);
      for (const auto& [name, gradient] : expected.gradients) {
        model.parameters().named().at(name).detach().sub_(gradient, 0.01);
      }
    }
    EXPECT_GT(recordings, 1);
    EXPECT_LT(recordings, batches.size() / 2);
  }
}

TEST(FixedShapes, AreFewInAWholeJobAndLittleLargerThanTheirBatches) {
  for (const auto& [corpus, batch_size] :
       {std::pair{"meld", 128}, {"meld", 32}, {"dailydialog", 128}, {"iemocap", 32}}) {
    const Dataset dataset = made_up_dialogues(corpus);
    const Examples examples(dataset, at::zeros({count_utterances(dataset), 1}), at::kCPU);
    std::set<std::array<std::int64_t, 3>> shapes;
    for (int epoch = 0; epoch < 30; ++epoch) {
      for (const Selection& batch : draw_batches(examples.for_training(), batch_size, epoch)) {
        const auto [padded, bounds] = fix_shape(examples.batch(batch));
        shapes.insert({padded.features.size(0), bounds.longest, bounds.dialogues});
        EXPECT_LE(padded.features.size(0), 1.25 * count_utterances(batch) + 8);
      }
    }
    EXPECT_LE(shapes.size(), 20) << corpus;
  }
}

TEST_P(Replay, TheSelfCheckPassesWhereAllIsWell) {
  int recordings = 0;
  const Recorder counting = [&, record = recorder()](const Work& work) {
    ++recordings;
    return record(work);
  };
  EXPECT_NO_THROW(check_against_cpu(device(), Precision::fp32, counting));
  EXPECT_EQ(recordings, 1) << "its second batch must be a replay of its first";
  EXPECT_NO_THROW(check_against_cpu(device(), Precision::bf16, recorder()));
}

// Stock ops round otherwise, as a GPU does.
TEST(SelfCheck, AllowsForOtherRounding) {
  const StockOps stock;
  EXPECT_NO_THROW(check_against_cpu(at::kCPU, Precision::fp32, {}));
  EXPECT_NO_THROW(check_against_cpu(at::kCPU, Precision::bf16, {}));
}

TEST_P(Replay, TheSelfCheckNoticesAReplayThatDoesNothing) {
  const Recorder idle = [](const Work& work) {
    work();
    return [] {};
  };
  EXPECT_THAT([&] { check_against_cpu(device(), Precision::bf16, idle); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("differs from the CPU's")));
}

}  // namespace
}  // namespace emosweep
