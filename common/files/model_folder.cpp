#include "common/files/model_folder.h"

#include "common/base/file.h"
#include "common/job/tensor_index.h"

namespace emosweep {

namespace fs = std::filesystem;

std::map<std::string, fs::path> ModelCard::files() const {
  std::map<std::string, fs::path> places{{file_name::weights, file_name::weights}};
  if (!settings.is("encoder.name", ngrams_encoder)) {
    for (const char* name : file_name::encoder) {
      places[name] = fs::path("encoder") / name;
    }
  }
  // Only a model of features has this setting. A text model's own weights include its encoders'.
  if (!settings.has("encoder.finetune_epochs")) {
    places.erase(file_name::encoder_weights);
  }
  return places;
}

ModelCard read_model_folder(const fs::path& folder) {
  const fs::path path = folder / ModelCard::file;
  if (!fs::exists(path)) {
    throw InputError(
        "{} has no {}; `emosweep export` and `emosweep train --out` make model folders",
        folder.string(), ModelCard::file);
  }
  ModelCard card;
  try {
    const Json json = parse_json(read_file(path, 16 << 20));
    if (json.at("format") != ModelCard::current_format) {
      throw Error("it is of format {}, which needs a later emosweep", dump_json(json["format"]));
    }
    json.get_to(card);
  } catch (const std::exception& error) {
    throw InputError("cannot read {}: {}", path.string(), error.what());
  }
  for (const auto& [name, place] : card.files()) {
    if (!fs::exists(folder / place)) {
      throw InputError("the model folder {} lacks {}", folder.string(), place.string());
    }
    if (place.extension() == ".safetensors") {
      read_tensor_index(folder / place);
    }
  }
  return card;
}

}  // namespace emosweep
