#pragma once

#include <span>

#include "common/base/json.h"
#include "common/job/dataset.h"
#include "common/job/events.h"
#include "common/job/predictions.h"

// `predicted` has a label for every utterance of the split. Those without a gold label are not
// scored.

namespace emosweep {

// Every metric but the loss, named "<split>.<metric>".
Metrics score_split(const Dataset& dataset, Split split, std::span<const int> predicted);

// `confusion` (rows are gold, in the order of `labels`), `classes` (ClassScores by label), and
// `subsets`, which has `utterances`, `metrics` and `classes` for each Subset.
Json analyse_split(const Dataset& dataset, Split split, std::span<const int> predicted);

// An array with {window, chosen, first, mean_weight} for each window up to the longest that was
// chosen: how many utterances chose it, how many gave it the most weight, and its mean weight.
Json summarise_windows(const Predictions& predictions);

// One utterance's {predicted, probabilities}, with labels by name, and `windows` if it has any.
Json describe_prediction(const Predictions& predictions, std::size_t row,
                         std::span<const std::string> labels);

// An array of the above with {dialogue, turn, speaker, gold} added. Turns are from 0.
Json list_predictions(const Dataset& dataset, Split split, const Predictions& predictions);

}  // namespace emosweep
