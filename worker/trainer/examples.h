#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/job/dataset.h"
#include "models/layers/model.h"
#include "models/text/script.h"

namespace emosweep {

// What batches are made of: a dialogue for a model of features, and an utterance for a text model.
struct Example {
  int first_row;  // Among all of the dataset's utterances.
  int length;
  int labelled;
  int cost;  // Its utterances, or the most tokens that go through encoders for it.
};

// The examples of a batch. They belong to an `Examples`.
using Selection = std::vector<const Example*>;
using Share = std::span<const Example* const>;

// A dataset as one model takes it, with its labels and features kept on the training device.
class Examples {
 public:
  // `features` has a row for each utterance; throws Error otherwise.
  Examples(const Dataset& dataset, const Tensor& features, at::Device device);
  Examples(const Dataset& dataset, Script script, std::int64_t token_budget, at::Device device);

  int feature_width() const { return script_ ? 0 : features_.size(1); }
  std::vector<std::string> warnings() const;

  Selection all(Split split) const;
  // Those of the training split that have a label.
  Selection for_training() const;

  // The most cost that goes through the model at once.
  std::int64_t training_budget(Share share) const;
  std::int64_t evaluation_budget() const { return evaluation_budget_ >> squeeze_; }
  // Halves both that many times.
  void squeeze(int times) { squeeze_ = times; }

  Batch batch(Share share) const;

 private:
  void list(const Dataset& dataset, at::Device device);

  std::int64_t training_budget_;
  std::int64_t evaluation_budget_;
  int squeeze_ = 0;
  Tensor features_;
  std::optional<Script> script_;
  std::array<std::vector<Example>, all_splits.size()> splits_;
  // For each utterance:
  std::vector<int> speakers_;
  Tensor labels_;
};

std::int64_t count_utterances(Share share);
std::int64_t count_labelled(Share share);

// The examples in an order drawn from `seed`, `batch_size` at a time.
std::vector<Selection> draw_batches(Selection examples, std::int64_t batch_size,
                                    std::uint64_t seed);

// One rank's share of a batch, which may be empty. Shares cost about the same.
Selection shard(Selection batch, int rank, int ranks);

}  // namespace emosweep
