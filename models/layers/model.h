#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/job/hardware.h"
#include "common/job/settings.h"
#include "models/layers/parameters.h"

namespace emosweep {

inline constexpr std::int64_t no_label = -1;

// One or more whole dialogues, packed one after another.
struct Batch {
  std::vector<std::vector<int>> speakers;  // For each dialogue, as `number_speakers` gives them.
  Tensor features;                         // [rows, width]
  Tensor labels;                           // int64 [rows], `no_label` where there is none
  Tensor utterances;                       // int32 [rows]: numbers in the dataset
};

struct ModelOptions {
  Settings settings;
  int feature_width = 0;
  int labels = 0;
  std::uint64_t seed = 0;
  at::Device device = at::kCPU;
  Precision precision = Precision::fp32;
};

struct Evaluation {
  Tensor loss;
  Tensor predicted;  // int64 [rows]
};

// What the trainer needs of a model. Losses are sums over the batch's dialogues, and what a
// dialogue adds does not depend on the others, so batches can be cut anywhere.
class Model {
 public:
  virtual ~Model() = default;

  virtual const Parameters& parameters() const = 0;

  // The setting that holds the parameter's learning rate.
  virtual std::string rate_setting(const std::string& parameter) const = 0;

  // With dropout, whose masks are drawn from `step_seed`.
  virtual Tensor training_loss(const Batch& batch, std::uint64_t step_seed) const = 0;

  // The labels affect only the loss.
  virtual Evaluation evaluate(const Batch& batch) const = 0;

  // Of the products with weight matrices, forward and backward, for one utterance.
  virtual double training_flops() const = 0;
};

}  // namespace emosweep
