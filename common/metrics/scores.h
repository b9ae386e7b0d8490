#pragma once

#include <span>

#include "common/base/json.h"
#include "common/job/dataset.h"
#include "common/job/events.h"

// `predicted` has a label for every utterance of the split. Those without a gold label are not
// scored.

namespace emosweep {

// Every metric but the loss, named "<split>.<metric>".
Metrics score_split(const Dataset& dataset, Split split, std::span<const int> predicted);

// `confusion` (rows are gold, in the order of `labels`), `classes` (ClassScores by label), and
// `subsets`, which has `utterances`, `metrics` and `classes` for each Subset.
Json analyse_split(const Dataset& dataset, Split split, std::span<const int> predicted);

// An array of {dialogue, turn, speaker, gold, predicted}, with turns from 0 and labels by name.
Json list_predictions(const Dataset& dataset, Split split, std::span<const int> predicted);

}  // namespace emosweep
