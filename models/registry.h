#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "models/layers/model.h"
#include "models/text/script.h"

// Models by the names that sweep files call them. Both functions throw InputError.

namespace emosweep {

std::unique_ptr<Model> make_model(std::string_view name, const ModelOptions& options);

// How the model reads text. Empty if it reads features instead.
std::optional<Reading> reading_of(std::string_view name, const Settings& settings);

}  // namespace emosweep
