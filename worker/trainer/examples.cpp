#include "worker/trainer/examples.h"

#include <algorithm>
#include <functional>

#include "common/base/error.h"
#include "common/base/random.h"
#include "common/job/turns.h"

namespace emosweep {

Examples::Examples(const Dataset& dataset, const Tensor& features, at::Device device)
    : features_(features.to(device)) {
  std::vector<std::int64_t> labels;
  for (const Split split : all_splits) {
    for (const Dialogue& dialogue : dataset[split]) {
      Example example{static_cast<int>(labels.size()), number_speakers(dialogue), 0};
      for (const Utterance& utterance : dialogue.utterances) {
        labels.push_back(utterance.label.value_or(no_label));
        example.labelled += utterance.label ? 1 : 0;
      }
      splits_.at(static_cast<int>(split)).push_back(std::move(example));
    }
  }
  if (features.size(0) != std::ssize(labels)) {
    throw Error("there are features for {} utterances, but the dataset has {}", features.size(0),
                labels.size());
  }
  labels_ = index_tensor(labels, device);
}

Selection Examples::all(Split split) const {
  Selection selection;
  for (const Example& example : splits_.at(static_cast<int>(split))) {
    selection.push_back(&example);
  }
  return selection;
}

Batch Examples::batch(const Selection& selection) const {
  Batch batch;
  std::vector<int> rows;
  for (const Example* example : selection) {
    batch.speakers.push_back(example->speakers);
    for (int t = 0; t < example->length(); ++t) {
      rows.push_back(example->first_row + t);
    }
  }
  batch.utterances = index_tensor(rows, features_.device());
  batch.features = features_.index_select(0, batch.utterances);
  batch.labels = labels_.index_select(0, batch.utterances);
  return batch;
}

std::int64_t count_utterances(const Selection& selection) {
  std::int64_t count = 0;
  for (const Example* example : selection) {
    count += example->length();
  }
  return count;
}

std::int64_t count_labelled(const Selection& selection) {
  std::int64_t count = 0;
  for (const Example* example : selection) {
    count += example->labelled;
  }
  return count;
}

std::vector<Selection> draw_batches(Selection dialogues, std::int64_t batch_size,
                                    std::uint64_t seed) {
  Random(seed).shuffle(dialogues);
  std::vector<Selection> batches;
  for (std::int64_t first = 0; first < std::ssize(dialogues); first += batch_size) {
    batches.emplace_back(dialogues.begin() + first,
                         dialogues.begin() + std::min(first + batch_size, std::ssize(dialogues)));
  }
  return batches;
}

Selection shard(Selection batch, int rank, int ranks) {
  std::ranges::stable_sort(batch, std::greater(), &Example::length);
  std::vector<std::int64_t> loads(ranks);
  Selection share;
  for (const Example* example : batch) {
    const auto lightest = std::ranges::min_element(loads);
    *lightest += example->length();
    if (lightest - loads.begin() == rank) {
      share.push_back(example);
    }
  }
  return share;
}

}  // namespace emosweep
