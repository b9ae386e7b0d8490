#include "common/files/encoder_files.h"

#include <set>
#include <sstream>

#include "common/base/file.h"
#include "common/base/words.h"
#include "common/job/task.h"
#include "common/job/tensor_index.h"

namespace emosweep {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_text_bytes = 256 << 20;

Json read_object(const fs::path& path, std::string_view file, const std::string& name) {
  try {
    return parse_json(read_file(path, max_text_bytes)).get<Json::object_t>();
  } catch (const std::exception& error) {
    throw InputError("the {} of {} is not a whole JSON object: {}", file, name, error.what());
  }
}

void check_weights(const fs::path& path, const EncoderShape& shape, const std::string& name) {
  const auto index = read_tensor_index(path);
  for (const auto& [weight, expected] : shape.weights()) {
    auto found = index.find(weight);
    found = found != index.end() ? found : index.find(std::string(roberta_prefix) + weight);
    if (found == index.end()) {
      throw InputError("the weights of {} lack '{}'", name, weight);
    }
    if (found->second.shape != expected) {
      throw InputError("'{}' of {} has the shape {}, but its config.json implies {}", weight, name,
                       found->second.shape, expected);
    }
    if (const std::string& type = found->second.type; type != "F32" && !type.ends_with("F16")) {
      throw InputError("'{}' of {} is {}; it must be F32, F16 or BF16", weight, name, quote(type));
    }
  }
}

void check_vocabulary(const Json& tokenizer, const EncoderShape& shape, const std::string& name) {
  try {
    check_tokenizer(tokenizer, name);
    for (const Json& id : token_ids(tokenizer)) {
      if (id.get<std::int64_t>() < 0 || id >= shape.vocabulary) {
        throw InputError("the tokenizer of {} has a token {}, but its vocab_size is {}", name,
                         dump_json(id), shape.vocabulary);
      }
    }
  } catch (const Json::exception& error) {
    throw InputError("the tokenizer of {} is not in Hugging Face's format: {}", name, error.what());
  }
}

Json join_older_tokenizer(const FindFile& find, const std::string& name) {
  const auto vocabulary = find("vocab.json");
  const auto merges = find("merges.txt");
  if (!vocabulary || !merges) {
    throw InputError("{} has no tokenizer.json, nor vocab.json with merges.txt", name);
  }
  const auto optional_object = [&](const char* file) {
    const auto path = find(file);
    return path ? read_object(*path, file, name) : Json::object();
  };
  const bool adds_space = optional_object("tokenizer_config.json")["add_prefix_space"] == true;
  Json tokenizer{{"pre_tokenizer", {{"type", "ByteLevel"}, {"add_prefix_space", adds_space}}},
                 {"model",
                  {{"type", "BPE"},
                   {"vocab", read_object(*vocabulary, "vocab.json", name)},
                   {"merges", Json::array()}}}};
  std::istringstream lines(read_file(*merges, max_text_bytes));
  for (std::string line; std::getline(lines, line);) {
    line.erase(line.find_last_not_of('\r') + 1);
    if (!line.empty() && !line.starts_with("#version")) {
      tokenizer["model"]["merges"].push_back(line);
    }
  }
  for (const Json added = optional_object("added_tokens.json"); const auto& entry : added.items()) {
    const bool special =
        std::set<std::string>{"<s>", "</s>", "<pad>", "<unk>", "<mask>"}.contains(entry.key());
    tokenizer["added_tokens"].push_back(
        {{"content", entry.key()}, {"id", entry.value()}, {"special", special}});
  }
  return tokenizer;
}

}  // namespace

EncoderShape read_encoder_shape(const fs::path& config, const std::string& name) {
  return EncoderShape::read(read_object(config, file_name::encoder_config, name), name);
}

EncoderShape check_encoder(const EncoderPaths& paths, const std::string& name) {
  const EncoderShape shape = read_encoder_shape(paths.at(file_name::encoder_config), name);
  const char* tokenizer = file_name::encoder_tokenizer;
  check_vocabulary(read_object(paths.at(tokenizer), tokenizer, name), shape, name);
  check_weights(paths.at(file_name::encoder_weights), shape, name);
  return shape;
}

EncoderPaths gather_encoder(const FindFile& find, const std::string& name,
                            const fs::path& scratch) {
  EncoderPaths paths;
  const auto require = [&](const char* file, std::string_view advice) {
    const auto found = find(file);
    if (!found) {
      throw InputError("{} has no {}{}", name, file, advice);
    }
    return paths[file] = *found;
  };
  // The small files first, so that a model of another kind is refused before its weights come.
  read_encoder_shape(require(file_name::encoder_config, ""), name);
  const auto tokenizer = find(file_name::encoder_tokenizer);
  const fs::path& path = paths[file_name::encoder_tokenizer] =
      tokenizer.value_or(scratch / file_name::encoder_tokenizer);
  if (!tokenizer) {
    write_file(path, dump_json(join_older_tokenizer(find, name)));
  }
  require(file_name::encoder_weights,
          "; if its weights are in pytorch_model.bin or in shards, save it as one file with "
          "transformers' save_pretrained, and give the folder to `emosweep encoder add`");
  check_encoder(paths, name);
  return paths;
}

EncoderPaths read_encoder_folder(const fs::path& folder, const fs::path& scratch) {
  if (!fs::is_directory(folder)) {
    throw InputError("{} is not a folder", folder.string());
  }
  const auto find = [&](const std::string& file) {
    return fs::exists(folder / file) ? std::optional(fs::absolute(folder / file)) : std::nullopt;
  };
  return gather_encoder(find, folder.string(), scratch);
}

}  // namespace emosweep
