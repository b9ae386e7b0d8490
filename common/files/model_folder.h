#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "common/base/json.h"
#include "common/job/task.h"

// A trained model with all that it takes to label new text. docs/predicting.md has the layout.

namespace emosweep {

struct ModelCard {
  static constexpr auto file = "model.json";
  static constexpr int current_format = 1;

  int format = current_format;
  std::string model;
  Settings settings;
  std::vector<std::string> labels;
  // Of the vectors that it must be given, if it was trained on imported ones.
  int vector_width = 0;
  Precision precision = Precision::fp32;  // That it was trained and scored in.
  Json provenance;                        // For people to read.

  // `dataset` describes the one that it was trained on.
  void set_dataset(const Json& dataset);

  // What whoever gets the folder should know.
  std::vector<std::string> warnings() const;

  // The files that it needs: each one's place in the folder, by its `file_name`.
  std::map<std::string, std::filesystem::path> files() const;
};
EMOSWEEP_JSON(ModelCard, format, model, settings, labels, vector_width, precision, provenance)

// Checks that the folder's files are there and whole. Throws InputError.
ModelCard read_model_folder(const std::filesystem::path& folder);

}  // namespace emosweep
