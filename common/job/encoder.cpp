#include "common/job/encoder.h"

#include <algorithm>
#include <cctype>

#include "common/base/words.h"

namespace emosweep {
namespace {

bool is_name_part(std::string_view part) {
  constexpr std::size_t longest = 96;
  const auto is_allowed = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '-' || letter == '_' || letter == '.';
  };
  return !part.empty() && part.size() <= longest && !part.starts_with('.') &&
         std::ranges::all_of(part, is_allowed);
}

// Null if there is nothing at that JSON pointer.
Json look_up(const Json& document, const char* path) {
  const Json::json_pointer pointer(path);
  return document.contains(pointer) ? document.at(pointer) : Json();
}

}  // namespace

bool is_encoder_name(std::string_view name) {
  const std::size_t slash = name.find('/');
  return is_name_part(name.substr(0, slash)) &&
         (slash == std::string_view::npos || is_name_part(name.substr(slash + 1)));
}

void check_encoder_name(std::string_view name) {
  if (!is_encoder_name(name) || !is_roberta(name)) {
    throw InputError(
        "an encoder cannot be called {}; it is NAME or OWNER/NAME, of letters, digits, '-', '_' "
        "and '.', and not ngrams or imported",
        quote(name));
  }
}

EncoderShape EncoderShape::read(const Json& config, std::string_view name) {
  const auto given = [&](const char* key, const Json& usual) {
    return config.contains(key) ? config[key] : usual;
  };
  const auto require = [&](const char* key, const Json& needed, const Json& usual) {
    if (given(key, usual) != needed) {
      throw InputError("the {} of {} is {:.40}; an encoder needs {}", key, name,
                       dump_json(given(key, usual)), dump_json(needed));
    }
  };
  require("model_type", "roberta", {});
  require("hidden_act", "gelu", "gelu");
  require("position_embedding_type", "absolute", "absolute");
  require("is_decoder", false, false);

  // What the file leaves out has the value that transformers would give it.
  const auto number = [&](const char* key, int usual, int least, int most) -> int {
    const Json value = given(key, usual);
    if (!value.is_number_integer() || value < least || value > most) {
      throw InputError("the {} of {} is {:.40}; it must be from {} to {}", key, name,
                       dump_json(value), least, most);
    }
    return value;
  };
  const int padding = number("pad_token_id", 1, 0, 1000);
  const Json epsilon = given("layer_norm_eps", 1e-12);
  const EncoderShape shape{
      .width = number("hidden_size", 768, 1, 8192),
      .inner_width = number("intermediate_size", 3072, 1, 65536),
      .layers = number("num_hidden_layers", 12, 1, 128),
      .heads = number("num_attention_heads", 12, 1, 256),
      .vocabulary = number("vocab_size", 50265, 1, 10'000'000),
      .token_types = number("type_vocab_size", 2, 1, 1000),
      .positions = number("max_position_embeddings", 512, padding + 5, 1 << 20),
      .first_position = padding + 1,
      .epsilon = epsilon.is_number() ? epsilon.get<double>() : -1};
  if (shape.width % shape.heads != 0 || shape.epsilon < 0) {
    throw InputError("{} needs a layer_norm_eps of 0 or more, and heads that divide its width",
                     name);
  }
  return shape;
}

int EncoderShape::max_tokens() const {
  return std::min<int>(512, positions - first_position);
}

std::map<std::string, std::vector<std::int64_t>> EncoderShape::weights() const {
  std::map<std::string, std::vector<std::int64_t>> shapes{
      {"embeddings.word_embeddings.weight", {vocabulary, width}},
      {"embeddings.position_embeddings.weight", {positions, width}},
      {"embeddings.token_type_embeddings.weight", {token_types, width}}};
  const auto add = [&](const std::string& name, const std::vector<std::int64_t>& shape) {
    shapes[name + ".weight"] = shape;
    shapes[name + ".bias"] = {shape.front()};
  };
  add("embeddings.LayerNorm", {width});
  for (int index = 0; index < layers; ++index) {
    const std::string layer = fmt::format("encoder.layer.{}.", index);
    for (const char* square : {"self.query", "self.key", "self.value", "output.dense"}) {
      add(layer + "attention." + square, {width, width});
    }
    add(layer + "attention.output.LayerNorm", {width});
    add(layer + "intermediate.dense", {inner_width, width});
    add(layer + "output.dense", {width, inner_width});
    add(layer + "output.LayerNorm", {width});
  }
  return shapes;
}

std::int64_t EncoderShape::count_weights() const {
  const std::int64_t embeddings = width * (vocabulary + positions + token_types + 2);
  return embeddings + layers * (width * (4 * width + 2 * inner_width + 9) + inner_width);
}

void check_tokenizer(const Json& definition, std::string_view name) {
  const Json kind = look_up(definition, "/model/type");
  if (look_up(definition, "/pre_tokenizer/type") != "ByteLevel" ||
      look_up(definition, "/pre_tokenizer/use_regex") == false ||
      look_up(definition, "/model/ignore_merges") == true || !(kind.is_null() || kind == "BPE") ||
      !look_up(definition, "/normalizer").is_null() ||
      !look_up(definition, "/model/vocab").is_object() ||
      !look_up(definition, "/model/merges").is_array()) {
    throw InputError("the tokenizer of {} is not RoBERTa's byte-level BPE", name);
  }
  for (const Json& token : definition.value("added_tokens", Json::array())) {
    if (token.value("single_word", false) && !token.value("special", false)) {
      throw InputError("the tokenizer of {} adds {} as a `single_word`, which is not supported",
                       name, quote(token.value("content", "")));
    }
  }
  if (const Json ids = token_ids(definition); !ids.contains("<s>") || !ids.contains("</s>")) {
    throw InputError("the tokenizer of {} lacks RoBERTa's <s> and </s>", name);
  }
}

Json token_ids(const Json& definition) {
  Json ids = definition.at("model").at("vocab");
  for (const Json& token : definition.value("added_tokens", Json::array())) {
    ids[token.at("content").get<std::string>()] = token.at("id");
  }
  return ids;
}

}  // namespace emosweep
