#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "common/base/json.h"
#include "models/text/pattern.h"

namespace emosweep {

// RoBERTa's byte-level BPE. Text that spells a special token, such as "</s>", is ordinary text.
class Tokenizer {
 public:
  // From the contents of Hugging Face's tokenizer.json. Throws InputError for another kind.
  explicit Tokenizer(const Json& definition);

  int class_token() const { return class_token_; }
  int separator() const { return separator_; }

  // The text's own tokens, without those two.
  std::vector<int> encode(std::string_view text) const;

 private:
  struct Merge {
    int rank;
    int token;
  };

  // A word that was added to the vocabulary, and is one token wherever it stands.
  struct AddedWord {
    std::string text;
    int token;
    bool takes_space_before;
    bool takes_space_after;
  };

  const AddedWord* find_added_word(std::string_view text) const;
  void append_plain_text(std::string_view text, std::vector<int>& tokens) const;
  const Merge* find_merge(int left, int right) const;
  void append_word(std::string_view word, std::vector<int>& tokens) const;

  Pattern words_;
  bool adds_space_ = false;
  int class_token_ = 0;
  int separator_ = 0;
  std::array<std::vector<AddedWord>, 256> added_words_;  // By their first byte, the longest first.
  std::array<int, 256> byte_tokens_{};
  std::unordered_map<std::uint64_t, Merge> merges_;
};

}  // namespace emosweep
