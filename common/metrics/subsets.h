#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "common/job/dataset.h"

namespace emosweep {

// By gold labels: an utterance keeps its speaker's last emotion (inertia), has that of the last
// other speaker (contagion), or departs from its speaker's last (shift).
enum class Subset { inertia, contagion, shift };
constexpr auto names_of(Subset) {
  return std::to_array<std::string_view>({"inertia", "contagion", "shift"});
}
inline constexpr std::array all_subsets{Subset::inertia, Subset::contagion, Subset::shift};

// For each utterance of the split, whether it is in the subset. It and the utterance that it is
// compared with must both have a label. A dataset that is usually scored without its neutral class
// leaves neutral utterances out here too.
std::vector<bool> subset_members(const Dataset& dataset, Split split, Subset subset);

}  // namespace emosweep
