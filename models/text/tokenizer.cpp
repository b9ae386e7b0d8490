#include "models/text/tokenizer.h"

#include <algorithm>
#include <functional>
#include <queue>
#include <string>
#include <utility>

#include "common/job/encoder.h"

namespace emosweep {
namespace {

// GPT-2's word pattern. White_Space is spelt out, since PCRE2's \s also takes U+180E.
constexpr std::string_view word_pattern =
    R"('s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\p{White_Space}\p{L}\p{N}]+)"
    R"(|\p{White_Space}+(?!\P{White_Space})|\p{White_Space}+)";

constexpr int no_token = -1;

std::uint64_t pair_key(int left, int right) {
  return static_cast<std::uint64_t>(left) << 32U | static_cast<std::uint64_t>(right);
}

// The vocabulary spells a visible Latin-1 byte as itself, and the others as U+0100 and onwards.
std::array<std::string, 256> byte_spellings() {
  std::array<std::string, 256> spellings;
  unsigned next_stand_in = 256;
  for (unsigned byte = 0; byte < spellings.size(); ++byte) {
    const bool visible = (byte > 0x20 && byte < 0x7f) || (byte > 0xa0 && byte != 0xad);
    const unsigned point = visible ? byte : next_stand_in++;
    spellings.at(byte) = point < 0x80 ? std::string{static_cast<char>(point)}
                                      : std::string{static_cast<char>(0xc0U | point >> 6U),
                                                    static_cast<char>(0x80U | (point & 0x3fU))};
  }
  return spellings;
}

// A merge is "left right" in older files and ["left", "right"] in newer ones.
std::pair<std::string, std::string> merge_parts(const Json& merge) {
  if (merge.is_array()) {
    return merge;
  }
  const auto& text = merge.get_ref<const std::string&>();
  const std::size_t space = text.find(' ');
  return {text.substr(0, space), text.substr(space + 1)};
}

}  // namespace

Tokenizer::Tokenizer(const Json& definition) : words_(word_pattern) {
  check_tokenizer(definition, "the encoder");
  const Json ids = token_ids(definition);
  const Json& model = definition.at("model");
  adds_space_ = definition.at("pre_tokenizer").value("add_prefix_space", false);
  class_token_ = ids.at("<s>");
  separator_ = ids.at("</s>");

  const Json unknown = model.value("unk_token", Json());
  const int for_unknown_bytes =
      unknown.is_string() ? ids.value(unknown.get<std::string>(), no_token) : no_token;
  for (int byte = 0; const std::string& spelling : byte_spellings()) {
    byte_tokens_.at(byte++) = model.at("vocab").value(spelling, for_unknown_bytes);
  }
  for (int rank = 0; const Json& merge : model.at("merges")) {
    const auto [left, right] = merge_parts(merge);
    merges_[pair_key(ids.at(left), ids.at(right))] = {rank++, ids.at(left + right)};
  }

  for (const Json& token : definition.value("added_tokens", Json::array())) {
    const std::string text = token.at("content");
    if (!token.value("special", false) && !text.empty()) {
      added_words_.at(static_cast<unsigned char>(text.front()))
          .push_back(
              {text, token.at("id"), token.value("lstrip", false), token.value("rstrip", false)});
    }
  }
  for (auto& words : added_words_) {
    std::ranges::sort(words, std::greater(), &AddedWord::text);  // A word comes before its prefix.
  }
}

std::vector<int> Tokenizer::encode(std::string_view text) const {
  constexpr std::string_view spaces = " \t\n\v\f\r";
  std::vector<int> tokens;
  for (std::size_t at = 0; at < text.size();) {
    const AddedWord* word = find_added_word(text.substr(at));
    if (word == nullptr) {
      ++at;
      continue;
    }
    const std::string_view before = text.substr(0, at);
    append_plain_text(
        word->takes_space_before ? before.substr(0, before.find_last_not_of(spaces) + 1) : before,
        tokens);
    tokens.push_back(word->token);
    text.remove_prefix(std::exchange(at, 0) + word->text.size());
    if (word->takes_space_after) {
      text.remove_prefix(std::min(text.size(), text.find_first_not_of(spaces)));
    }
  }
  append_plain_text(text, tokens);
  return tokens;
}

const Tokenizer::AddedWord* Tokenizer::find_added_word(std::string_view text) const {
  for (const AddedWord& word : added_words_.at(static_cast<unsigned char>(text.front()))) {
    if (text.starts_with(word.text)) {
      return &word;
    }
  }
  return nullptr;
}

void Tokenizer::append_plain_text(std::string_view text, std::vector<int>& tokens) const {
  const bool needs_space = adds_space_ && !text.empty() && !text.starts_with(' ');
  const std::string spaced = std::string(needs_space ? " " : "").append(text);
  for (const std::string_view word : words_.find_all(spaced)) {
    append_word(word, tokens);
  }
}

const Tokenizer::Merge* Tokenizer::find_merge(int left, int right) const {
  const auto found = merges_.find(pair_key(left, right));
  return found == merges_.end() ? nullptr : &found->second;
}

// Merges the best-ranked neighbours until none are left, from a heap so that a very long word does
// not take quadratic time.
void Tokenizer::append_word(std::string_view word, std::vector<int>& tokens) const {
  struct Symbol {
    int token;
    int previous;
    int next;
  };
  std::vector<Symbol> symbols;
  symbols.reserve(word.size());
  int size = 0;
  for (const unsigned char byte : word) {
    if (byte_tokens_.at(byte) != no_token) {
      symbols.push_back({byte_tokens_.at(byte), size - 1, size + 1});
      ++size;
    }
  }
  const auto merge_at = [&](int i) {
    const bool has_pair = i >= 0 && symbols[i].token != no_token && symbols[i].next < size;
    return has_pair ? find_merge(symbols[i].token, symbols[symbols[i].next].token) : nullptr;
  };

  using Candidate = std::pair<int, int>;  // Rank, then position.
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> candidates;
  const auto consider = [&](int i) {
    if (const Merge* merge = merge_at(i)) {
      candidates.emplace(merge->rank, i);
    }
  };
  for (int i = 0; i < size; ++i) {
    consider(i);
  }
  while (!candidates.empty()) {
    const auto [rank, i] = candidates.top();
    candidates.pop();
    const Merge* merge = merge_at(i);
    if (merge == nullptr || merge->rank != rank) {
      continue;  // A neighbour has changed since.
    }
    Symbol& right = symbols[symbols[i].next];
    right.token = no_token;
    symbols[i].token = merge->token;
    symbols[i].next = right.next;
    if (right.next < size) {
      symbols[right.next].previous = i;
    }
    consider(symbols[i].previous);
    consider(i);
  }
  for (int i = 0; i < size; i = symbols[i].next) {
    tokens.push_back(symbols[i].token);
  }
}

}  // namespace emosweep
