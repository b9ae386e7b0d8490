#pragma once

#include <filesystem>

#include "models/layers/parameters.h"

namespace emosweep {

// The file's tensors, mapped and not copied; writing to them does not change the file. Throws Error
// if the file is cut short or is not in the safetensors format.
NamedTensors load_safetensors(const std::filesystem::path& path);

void save_safetensors(const std::filesystem::path& path, const NamedTensors& tensors);

}  // namespace emosweep
