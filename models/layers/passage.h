#pragma once

#include <span>
#include <vector>

namespace emosweep {

// An utterance as a text model reads it.
struct WrittenUtterance {
  int row = 0;      // Among all of the dataset's utterances.
  int speaker = 0;  // As `number_speakers` gives them.
  std::vector<int> tokens;
};

// An utterance to be labelled, after the earlier ones that a model may read with it. With the class
// token in front, they fit the encoder.
struct Passage {
  int class_token = 0;
  std::span<const WrittenUtterance> utterances;

  const WrittenUtterance& target() const { return utterances.back(); }
  int history() const { return static_cast<int>(utterances.size()) - 1; }

  // With only that many of the earlier utterances.
  Passage window(int earlier) const { return {class_token, utterances.last(earlier + 1)}; }

  int count_tokens() const {
    int count = 1;
    for (const WrittenUtterance& utterance : utterances) {
      count += static_cast<int>(utterance.tokens.size());
    }
    return count;
  }
};

}  // namespace emosweep
