#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/json.h"

// What both the service and the trainer know of a RoBERTa in Hugging Face's formats.

namespace emosweep {

inline constexpr std::string_view ngrams_encoder = "ngrams";
inline constexpr std::string_view imported_encoder = "imported";

// Of an `encoder.name`.
constexpr bool is_roberta(std::string_view name) {
  return name != ngrams_encoder && name != imported_encoder;
}

// `name` or `owner/name`, and so never a path or an address.
bool is_encoder_name(std::string_view name);

// Throws InputError unless a RoBERTa can be added under that name.
void check_encoder_name(std::string_view name);

// A checkpoint that was saved with a head has this before the names of the encoder's weights.
inline constexpr std::string_view roberta_prefix = "roberta.";

// The defaults are roberta-base's.
struct EncoderShape {
  std::int64_t width = 768;
  std::int64_t inner_width = 3072;
  int layers = 12;
  int heads = 12;
  std::int64_t vocabulary = 50265;
  std::int64_t token_types = 1;
  std::int64_t positions = 514;
  int first_position = 2;  // Just past the padding token's id.
  double epsilon = 1e-5;

  // From config.json. Throws InputError, which speaks of the encoder as `name`, for another
  // architecture.
  static EncoderShape read(const Json& config, std::string_view name);

  // The longest sequence that we give it.
  int max_tokens() const;

  // The shape of every weight, by the name that a bare RobertaModel gives it.
  std::map<std::string, std::vector<std::int64_t>> weights() const;
  std::int64_t count_weights() const;
};

// Throws InputError unless tokenizer.json describes a byte-level BPE that we can follow exactly.
void check_tokenizer(const Json& definition, std::string_view name);

// Every token's id by its spelling, the added tokens included.
Json token_ids(const Json& definition);

}  // namespace emosweep
