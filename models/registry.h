#pragma once

#include <memory>
#include <string_view>

#include "models/layers/model.h"

namespace emosweep {

// The model that a sweep file calls `name`, with fresh weights. Throws InputError.
std::unique_ptr<Model> make_model(std::string_view name, const ModelOptions& options);

}  // namespace emosweep
