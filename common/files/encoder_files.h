#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "common/job/encoder.h"

// A RoBERTa's files, from wherever they come. Everything here throws InputError, which speaks of
// the encoder as `name`.

namespace emosweep {

// With each of `file_name::encoder`.
using EncoderPaths = std::map<std::string, std::filesystem::path>;

EncoderShape read_encoder_shape(const std::filesystem::path& config, const std::string& name);

// Checks that the files are whole, of the right kinds, and fit each other.
EncoderShape check_encoder(const EncoderPaths& paths, const std::string& name);

// The file of that name, if the model has it.
using FindFile = std::function<std::optional<std::filesystem::path>(const std::string&)>;

// Finds and checks the files of a model that transformers has saved. If it has the older vocab.json
// and merges.txt, a tokenizer.json is made from them in `scratch`.
EncoderPaths gather_encoder(const FindFile& find, const std::string& name,
                            const std::filesystem::path& scratch);

EncoderPaths read_encoder_folder(const std::filesystem::path& folder,
                                 const std::filesystem::path& scratch);

}  // namespace emosweep
