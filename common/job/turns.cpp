#include "common/job/turns.h"

#include <string_view>
#include <unordered_map>
#include <utility>

namespace emosweep {

std::vector<int> number_speakers(const Dialogue& dialogue) {
  std::unordered_map<std::string_view, int> numbers;
  std::vector<int> speakers;
  speakers.reserve(dialogue.utterances.size());
  for (const Utterance& utterance : dialogue.utterances) {
    speakers.push_back(numbers.try_emplace(utterance.speaker, numbers.size()).first->second);
  }
  return speakers;
}

std::vector<Predecessors> find_predecessors(std::span<const int> speakers) {
  std::unordered_map<int, int> latest_turn;
  std::vector<Predecessors> found(speakers.size());
  for (int t = 0; t < std::ssize(speakers); ++t) {
    found[t].self = std::exchange(latest_turn.try_emplace(speakers[t], no_turn).first->second, t);
    if (t > 0) {
      found[t].other = speakers[t] == speakers[t - 1] ? found[t - 1].other : t - 1;
    }
  }
  return found;
}

}  // namespace emosweep
