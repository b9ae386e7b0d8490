#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "common/job/dataset.h"
#include "models/layers/model.h"

namespace emosweep {

// A dialogue, as batches are made from it.
struct Example {
  int first_row;  // Among all of the dataset's utterances.
  std::vector<int> speakers;
  int labelled;

  int length() const { return std::ssize(speakers); }
};

// The dialogues of a batch. They belong to an `Examples`.
using Selection = std::vector<const Example*>;

// A dataset's labels and features, kept on the training device.
class Examples {
 public:
  // `features` has a row for each utterance; throws Error otherwise.
  Examples(const Dataset& dataset, const Tensor& features, at::Device device);

  int feature_width() const { return features_.size(1); }
  Selection all(Split split) const;

  Batch batch(const Selection& selection) const;

 private:
  std::array<std::vector<Example>, all_splits.size()> splits_;
  Tensor features_;
  Tensor labels_;
};

std::int64_t count_utterances(const Selection& selection);
std::int64_t count_labelled(const Selection& selection);

// The dialogues in an order drawn from `seed`, `batch_size` at a time.
std::vector<Selection> draw_batches(Selection dialogues, std::int64_t batch_size,
                                    std::uint64_t seed);

// One rank's share of a batch, which may be empty. Shares have about as many utterances each.
Selection shard(Selection batch, int rank, int ranks);

}  // namespace emosweep
