#include "models/text/script.h"

#include <algorithm>

#include "common/base/words.h"
#include "common/job/turns.h"

namespace emosweep {
namespace {

std::vector<int> write(const Utterance& utterance, int speaker, const Tokenizer& tokenizer,
                       bool names) {
  std::vector<int> tokens = tokenizer.encode(utterance.text);
  if (!names) {
    tokens.push_back(tokenizer.separator());
    return tokens;
  }
  const std::string letter(1, 'A' + speaker % 26);
  std::vector<int> name = tokenizer.encode(utterance.speaker.empty() ? letter : utterance.speaker);
  name.push_back(tokenizer.separator());
  tokens.insert(tokens.begin(), name.begin(), name.end());
  return tokens;
}

}  // namespace

Script::Script(const Dataset& dataset, const Tokenizer& tokenizer, const Reading& reading,
               int max_tokens)
    : class_token_(tokenizer.class_token()), passes_(reading.passes) {
  const int room = max_tokens - 1;
  int lost_tail = 0;
  int lost_context = 0;
  for (const auto& split : dataset.splits) {
    for (const Dialogue& dialogue : split) {
      const std::vector<int> speakers = number_speakers(dialogue);
      int history = -1;
      int length = 0;  // Of the passage, less its class token.
      for (int turn = 0; turn < std::ssize(speakers); ++turn) {
        auto tokens = write(dialogue.utterances[turn], speakers[turn], tokenizer, reading.names);
        if (std::ssize(tokens) > room) {
          const int closing = reading.names ? 0 : 1;  // The separator stays.
          tokens.erase(tokens.begin() + room - closing, tokens.end() - closing);
          ++lost_tail;
        }
        length += std::ssize(tokens);
        utterances_.push_back({rows(), speakers[turn], std::move(tokens)});

        const int wanted = std::min(turn, reading.context.value_or(turn));
        for (++history; history > wanted || length > room; --history) {
          length -= std::ssize(utterances_[rows() - 1 - history].tokens);
        }
        histories_.push_back(history);
        lost_context += reading.context && history < wanted ? 1 : 0;
      }
    }
  }
  for (const auto& [count, loss] :
       {std::pair{lost_tail, "the end of the text"}, {lost_context, "the oldest context"}}) {
    if (count > 0) {
      warnings_.push_back(fmt::format("{} lost {} to the encoder's limit of {} tokens",
                                      count_of(count, "utterance"), loss, max_tokens));
    }
  }
}

}  // namespace emosweep
