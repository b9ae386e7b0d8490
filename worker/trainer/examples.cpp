#include "worker/trainer/examples.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <limits>
#include <utility>

#include "common/base/error.h"
#include "common/base/random.h"
#include "common/job/turns.h"

namespace emosweep {

Examples::Examples(const Dataset& dataset, const Tensor& features, at::Device device)
    : training_budget_(std::numeric_limits<int>::max()),
      evaluation_budget_(600),
      features_(features.to(device)) {
  if (features.size(0) != count_utterances(dataset)) {
    throw Error("there are features for {} utterances, but the dataset has {}", features.size(0),
                count_utterances(dataset));
  }
  list(dataset, device);
}

Examples::Examples(const Dataset& dataset, Script script, std::int64_t token_budget,
                   at::Device device)
    : training_budget_(token_budget), evaluation_budget_(token_budget), script_(std::move(script)) {
  list(dataset, device);
}

void Examples::list(const Dataset& dataset, at::Device device) {
  std::vector<std::int64_t> labels;
  for (const Split split : all_splits) {
    std::vector<Example>& examples = splits_.at(std::to_underlying(split));
    for (const Dialogue& dialogue : dataset[split]) {
      std::ranges::copy(number_speakers(dialogue), std::back_inserter(speakers_));
      for (const Utterance& utterance : dialogue.utterances) {
        const int row = std::ssize(labels);
        labels.push_back(utterance.label.value_or(no_label));
        if (script_ || &utterance == &dialogue.utterances.front()) {
          examples.push_back({.first_row = row});
        }
        Example& example = examples.back();
        example.length += 1;
        example.labelled += utterance.label ? 1 : 0;
        example.cost += script_ ? script_->passes() * script_->passage(row).count_tokens() : 1;
      }
    }
  }
  labels_ = index_tensor(labels, device);
}

std::vector<std::string> Examples::warnings() const {
  return script_ ? script_->warnings() : std::vector<std::string>();
}

Selection Examples::all(Split split) const {
  Selection selection;
  for (const Example& example : splits_.at(std::to_underlying(split))) {
    selection.push_back(&example);
  }
  return selection;
}

Selection Examples::for_training() const {
  Selection selection = all(Split::train);
  std::erase_if(selection, [](const Example* example) { return example->labelled == 0; });
  return selection;
}

std::int64_t Examples::training_budget(Share share) const {
  std::int64_t cost = 0;
  for (const Example* example : share) {
    cost += example->cost;
  }
  return std::min(training_budget_, cost) >> squeeze_;
}

Batch Examples::batch(Share share) const {
  Batch batch;
  std::vector<int> rows;
  for (const Example* example : share) {
    if (script_) {
      batch.passages.push_back(script_->passage(example->first_row));
    } else {
      const auto first = speakers_.begin() + example->first_row;
      batch.speakers.emplace_back(first, first + example->length);
    }
    for (int t = 0; t < example->length; ++t) {
      rows.push_back(example->first_row + t);
    }
  }
  batch.utterances = index_tensor(rows, labels_.device());
  batch.labels = labels_.index_select(0, batch.utterances);
  if (!script_) {
    batch.features = features_.index_select(0, batch.utterances);
  }
  return batch;
}

std::int64_t count_utterances(Share share) {
  std::int64_t count = 0;
  for (const Example* example : share) {
    count += example->length;
  }
  return count;
}

std::int64_t count_labelled(Share share) {
  std::int64_t count = 0;
  for (const Example* example : share) {
    count += example->labelled;
  }
  return count;
}

std::vector<Selection> draw_batches(Selection examples, std::int64_t batch_size,
                                    std::uint64_t seed) {
  Random(seed).shuffle(examples);
  std::vector<Selection> batches;
  for (std::int64_t first = 0; first < std::ssize(examples); first += batch_size) {
    batches.emplace_back(examples.begin() + first,
                         examples.begin() + std::min(first + batch_size, std::ssize(examples)));
  }
  return batches;
}

Selection shard(Selection batch, int rank, int ranks) {
  std::ranges::stable_sort(batch, std::greater(), &Example::cost);
  std::vector<std::int64_t> loads(ranks);
  Selection share;
  for (const Example* example : batch) {
    const auto lightest = std::ranges::min_element(loads);
    *lightest += example->cost;
    if (lightest - loads.begin() == rank) {
      share.push_back(example);
    }
  }
  return share;
}

}  // namespace emosweep
