#include <c10/cuda/CUDAFunctions.h>

#include "tests/models/fixtures.h"
#include "worker/trainer/learner.h"

namespace emosweep {
namespace {

using OnACard = OnDevice;
INSTANTIATE_TEST_SUITE_P(, OnACard, testing::Values(Device::gpu),
                         [](const auto&) { return "gpu"; });

TEST_P(OnACard, AStepOfEmotionIcNeverWaitsForIt) {
  Random random(1);
  const Dataset dataset = random_dataset(random, 20);
  const Examples examples(dataset, random_features(random, dataset), device());
  const Group alone(device());
  const RankJob job{.task = {JobKind::train, "emotionic", small_settings(R"({"grad_clip": 1})")}};
  Learner learner(job, examples, test_labels, alone);
  const Selection batch = learner.batches(1).front();
  learner.step(batch);  // Records it.

  c10::cuda::warning_state().set_sync_debug_mode(c10::cuda::SyncDebugMode::L_ERROR);
  Tensor loss;
  EXPECT_NO_THROW(loss = learner.step(batch));
  EXPECT_ANY_THROW(loss.item());
  c10::cuda::warning_state().set_sync_debug_mode(c10::cuda::SyncDebugMode::L_DISABLED);
}

}  // namespace
}  // namespace emosweep
