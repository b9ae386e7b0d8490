#include "common/files/model_folder.h"

#include "common/base/file.h"
#include "common/job/tensor_index.h"

namespace emosweep {

namespace fs = std::filesystem;

void ModelCard::set_dataset(const Json& dataset) {
  dataset.at("labels").get_to(labels);
  if (settings.is("encoder.name", imported_encoder)) {
    vector_width = dataset.at("vectors").at("width");
  }
  for (const char* key : {"name", "digest", "benchmark", "usual_metric"}) {
    provenance["dataset"][key] = dataset.value(key, Json());
  }
}

std::vector<std::string> ModelCard::warnings() const {
  if (vector_width == 0) {
    return {};
  }
  return {fmt::format(
      "the model was trained on imported vectors, and cannot label text alone; give `predict` a "
      "column 'vector' of {} numbers from the same encoder",
      vector_width)};
}

std::map<std::string, fs::path> ModelCard::files() const {
  std::map<std::string, fs::path> places{{file_name::weights, file_name::weights}};
  if (is_roberta(settings.text("encoder.name"))) {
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
    json.get_to(card).files();  // Refuses one that names no encoder.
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
