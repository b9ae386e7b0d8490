#pragma once

#include <string>

#include <gtest/gtest.h>

#include "common/base/random.h"
#include "common/job/dataset.h"
#include "models/layers/model.h"
#include "worker/trainer/gradient.h"

namespace emosweep {

// One test body for every device. The GPU's is skipped where there is none.
class OnDevice : public testing::TestWithParam<Device> {
 protected:
  void SetUp() override;
  at::Device device() const;
};

#define RUN_ON_EVERY_DEVICE(suite)                                             \
  INSTANTIATE_TEST_SUITE_P(, suite, testing::Values(Device::cpu, Device::gpu), \
                           [](const auto& test) { return std::string(name_of(test.param)); })

// Whether the largest difference is within `tolerance` of the largest expected value, or of 0.01.
testing::AssertionResult is_close(const Tensor& actual, const Tensor& expected, double tolerance);

// Of two steps: the same parameters have gradients, and those and the losses are close.
void expect_close(const BatchGradient& actual, const BatchGradient& expected, double tolerance);

Tensor random_tensor(Random& random, at::IntArrayRef shape);

inline constexpr int test_width = 12;
inline constexpr int test_labels = 3;

// A small EmotionIC with every setting given, and `changes`, a JSON object, on top.
Settings small_settings(const std::string& changes = "{}");
ModelOptions small_model(const std::string& changes, at::Device device);

// Dialogues of 1 to 7 turns among 1 to 4 speakers, with a fifth of the turns unlabelled.
Dataset random_dataset(Random& random, int dialogues_per_split);
Tensor random_features(Random& random, const Dataset& dataset);

}  // namespace emosweep
