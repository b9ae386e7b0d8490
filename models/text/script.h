#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/job/dataset.h"
#include "models/layers/passage.h"
#include "models/text/tokenizer.h"

namespace emosweep {

// How a text model reads a dialogue. The default is each utterance alone.
struct Reading {
  std::optional<int> context = 0;  // The most earlier utterances. Empty for as many as fit.
  // With names an utterance is its speaker, the separator and its text. Without, it is its text and
  // the separator.
  bool names = false;
  int passes = 1;  // How often a passage, or a part of it, goes through an encoder.
};

// A dataset's text, tokenised once. A passage that is longer than the encoder takes loses its
// oldest utterances first, and then the tail of its target.
class Script {
 public:
  Script(const Dataset& dataset, const Tokenizer& tokenizer, const Reading& reading,
         int max_tokens);

  int rows() const { return std::ssize(utterances_); }
  int passes() const { return passes_; }

  // It points into the script.
  Passage passage(int row) const {
    return {class_token_, {&utterances_[row - histories_[row]], &utterances_[row] + 1}};
  }

  // They count what was cut.
  const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  int class_token_;
  int passes_;
  std::vector<WrittenUtterance> utterances_;
  std::vector<int> histories_;  // How many earlier utterances each one's passage has.
  std::vector<std::string> warnings_;
};

}  // namespace emosweep
