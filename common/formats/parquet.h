#pragma once

#include <filesystem>
#include <string>

#include "common/formats/source.h"

namespace emosweep {

// The file's rows as a JSON array of objects. The program emosweep-parquet reads it, since Arrow
// would slow the start of every command. Throws InputError, which calls the file `name`.
Source parquet_as_json(const std::filesystem::path& path, const std::string& name);

}  // namespace emosweep
