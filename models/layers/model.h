#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/job/encoder.h"
#include "common/job/hardware.h"
#include "common/job/settings.h"
#include "models/layers/parameters.h"
#include "models/layers/passage.h"

namespace emosweep {

inline constexpr std::int64_t no_label = -1;

// Utterances to be labelled, a row each. A model of features gets whole dialogues, packed one after
// another, and a text model gets a passage for each row.
struct Batch {
  std::vector<std::vector<int>> speakers;  // For each dialogue, as `number_speakers` gives them.
  Tensor features;                         // [rows, width]
  Tensor labels;                           // int64 [rows], `no_label` where there is none
  Tensor utterances;                       // int32 [rows]: numbers in the dataset
  std::vector<Passage> passages;
};

struct ModelOptions {
  Settings settings;
  int feature_width = 0;
  int labels = 0;
  std::uint64_t seed = 0;
  at::Device device = at::kCPU;
  Precision precision = Precision::fp32;
  EncoderShape encoder;     // A text model's,
  NamedTensors pretrained;  // and its first weights, as `load_encoder_weights` gives them.
  NamedTensors trained;     // All of the model's weights, if it is not to start afresh.
};

struct Evaluation {
  Tensor loss;
  Tensor predicted;      // int64 [rows]
  Tensor probabilities;  // [rows, labels]
  // [rows, windows], if the model chooses among windows: the logarithm of each one's weight, which
  // is minus infinity unless it was chosen.
  Tensor windows;
};

enum class Recipe {
  from_scratch,  // Adam with plain L2, at a constant rate.
  fine_tuning,   // AdamW, at a rate that warms up and then falls in a line.
};

// A training step in a form that a GPU can record once and replay for other batches. Between steps
// of one `shape` nothing differs but what is in `inputs`, and `loss` never waits for the device.
struct FixedStep {
  std::vector<int> shape;
  std::vector<Tensor> inputs;
  std::function<Tensor()> loss;
};

// What the trainer needs of a model. Losses are sums over the batch's dialogues or passages, and
// what one adds does not depend on the others, so batches can be cut anywhere.
class Model {
 public:
  virtual ~Model() = default;

  virtual const Parameters& parameters() const = 0;

  virtual Recipe recipe() const = 0;

  // The setting that holds the parameter's learning rate.
  virtual std::string rate_setting(const std::string& /*parameter*/) const { return "lr"; }

  // With dropout, whose masks are drawn from `step_seed`.
  virtual Tensor training_loss(const Batch& batch, std::uint64_t step_seed) const = 0;

  // Whether a parameter may have no part in a loss. It then gets no gradient, and so no update.
  virtual bool may_leave_out_parameters() const { return false; }

  // The same loss, if the model has such a form of it. Its shapes are few.
  virtual std::optional<FixedStep> fixed_step(const Batch& /*batch*/,
                                              std::uint64_t /*step_seed*/) const {
    return std::nullopt;
  }

  // The labels affect only the loss.
  virtual Evaluation evaluate(const Batch& batch) const = 0;

  // Of the products with weight matrices, forward and backward.
  virtual double training_flops(const Batch& batch) const = 0;
};

// The loss of labels that are predicted one by one, from [rows, labels].
inline Tensor label_loss(const Tensor& log_probabilities, const Tensor& labels) {
  return at::nll_loss(log_probabilities, labels, {}, at::Reduction::Sum, no_label);
}

inline Evaluation evaluate_labels(const Tensor& log_probabilities, const Tensor& labels) {
  return {label_loss(log_probabilities, labels), log_probabilities.argmax(1),
          log_probabilities.exp()};
}

}  // namespace emosweep
