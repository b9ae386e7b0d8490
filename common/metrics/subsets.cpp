#include "common/metrics/subsets.h"

#include <optional>

#include "common/job/turns.h"

namespace emosweep {

std::vector<bool> subset_members(const Dataset& dataset, Split split, Subset subset) {
  const bool skips_neutral = dataset.usual_metric.ends_with("_no_neutral");
  std::vector<bool> members;
  for (const Dialogue& dialogue : dataset[split]) {
    const auto predecessors = find_predecessors(number_speakers(dialogue));
    for (int t = 0; t < std::ssize(predecessors); ++t) {
      const int before = subset == Subset::contagion ? predecessors[t].other : predecessors[t].self;
      const auto label = dialogue.utterances[t].label;
      const auto earlier = before == no_turn ? std::nullopt : dialogue.utterances[before].label;
      const bool counts = label && earlier && !(skips_neutral && label == dataset.neutral);
      members.push_back(counts && (subset == Subset::shift ? label != earlier : label == earlier));
    }
  }
  return members;
}

}  // namespace emosweep
