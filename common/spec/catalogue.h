#pragma once

#include <vector>

#include "common/spec/setting.h"

namespace emosweep {

// Every model's settings. Validation, the OpenAPI document and docs/settings.md come from here. A
// setting is listed after the one on which it depends.
const std::vector<ModelSpec>& model_specs();

// The model that the field names.
const ModelSpec& read_model(const Field& field);

ModelSpec emotionic_spec();
ModelSpec topk_spec();
ModelSpec roberta_spec();

}  // namespace emosweep
