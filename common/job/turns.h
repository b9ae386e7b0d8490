#pragma once

#include <span>
#include <vector>

#include "common/job/dataset.h"

namespace emosweep {

inline constexpr int no_turn = -1;

// For the utterance at turn t: s(t) and o(t), or `no_turn` where there is none.
struct Predecessors {
  int self = no_turn;   // The latest earlier turn by the same speaker.
  int other = no_turn;  // The latest earlier turn by anybody else.

  bool operator==(const Predecessors&) const = default;
};

// Each turn's speaker, numbered from 0 in order of first appearance.
std::vector<int> number_speakers(const Dialogue& dialogue);

std::vector<Predecessors> find_predecessors(std::span<const int> speakers);

}  // namespace emosweep
