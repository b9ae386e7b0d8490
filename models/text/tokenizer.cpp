#include "models/text/tokenizer.h"

#include <functional>
#include <queue>
#include <string>
#include <utility>

#include "common/base/error.h"

namespace emosweep {
namespace {

// GPT-2's word pattern. White_Space is spelt out, since PCRE2's \s also takes U+180E.
constexpr std::string_view word_pattern =
    R"('s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\p{White_Space}\p{L}\p{N}]+)"
    R"(|\p{White_Space}+(?!\P{White_Space})|\p{White_Space}+)";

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

const Json& checked(const Json& definition) {
  const auto has_type = [&](const char* part, const char* type) {
    return definition.contains(part) && definition[part].is_object() &&
           definition[part].value("type", "") == type;
  };
  if (!has_type("pre_tokenizer", "ByteLevel") || !has_type("post_processor", "RobertaProcessing") ||
      !definition.value("normalizer", Json()).is_null()) {
    throw InputError("the encoder's tokenizer is not RoBERTa's byte-level BPE");
  }
  for (const Json& token : definition.value("added_tokens", Json::array())) {
    if (!token.value("special", false)) {
      throw InputError("the encoder's tokenizer has an added word, {}, which is not supported",
                       dump_json(token.at("content")));
    }
  }
  return definition;
}

}  // namespace

Tokenizer::Tokenizer(const Json& definition)
    : words_(word_pattern),
      adds_space_(checked(definition).at("pre_tokenizer").value("add_prefix_space", false)),
      class_token_(definition.at("post_processor").at("cls").at(1)),
      separator_(definition.at("post_processor").at("sep").at(1)) {
  const Json& vocabulary = definition.at("model").at("vocab");
  for (int byte = 0; const std::string& spelling : byte_spellings()) {
    byte_tokens_.at(byte++) = vocabulary.at(spelling);
  }
  for (int rank = 0; const Json& merge : definition.at("model").at("merges")) {
    const auto [left, right] = merge_parts(merge);
    merges_[pair_key(vocabulary.at(left), vocabulary.at(right))] = {rank++,
                                                                    vocabulary.at(left + right)};
  }
}

std::vector<int> Tokenizer::encode(std::string_view text) const {
  const bool needs_space = adds_space_ && !text.empty() && !text.starts_with(' ');
  const std::string spaced = std::string(needs_space ? " " : "").append(text);
  std::vector<int> tokens{class_token_};
  for (const std::string_view word : words_.find_all(spaced)) {
    append_word(word, tokens);
  }
  tokens.push_back(separator_);
  return tokens;
}

const Tokenizer::Merge* Tokenizer::find_merge(int left, int right) const {
  const auto found = merges_.find(pair_key(left, right));
  return found == merges_.end() ? nullptr : &found->second;
}

// Merges the best-ranked neighbours until none are left, from a heap so that a very long word does
// not take quadratic time.
void Tokenizer::append_word(std::string_view word, std::vector<int>& tokens) const {
  constexpr int merged_away = -1;
  struct Symbol {
    int token;
    int previous;
    int next;
  };
  const int size = std::ssize(word);
  std::vector<Symbol> symbols;
  symbols.reserve(size);
  for (int i = 0; i < size; ++i) {
    symbols.push_back({byte_tokens_.at(static_cast<unsigned char>(word[i])), i - 1, i + 1});
  }
  const auto merge_at = [&](int i) {
    const bool has_pair = i >= 0 && symbols[i].token != merged_away && symbols[i].next < size;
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
    right.token = merged_away;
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
