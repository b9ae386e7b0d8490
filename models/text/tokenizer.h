#pragma once

#include <array>
#include <cstdint>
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

  // The text's tokens, between the class token and the separator.
  std::vector<int> encode(std::string_view text) const;

 private:
  struct Merge {
    int rank;
    int token;
  };

  const Merge* find_merge(int left, int right) const;
  void append_word(std::string_view word, std::vector<int>& tokens) const;

  Pattern words_;
  bool adds_space_;
  int class_token_;
  int separator_;
  std::array<int, 256> byte_tokens_{};
  std::unordered_map<std::uint64_t, Merge> merges_;
};

}  // namespace emosweep
