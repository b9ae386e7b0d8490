#pragma once

#include <vector>

#include "common/base/embedded_file.h"

namespace emosweep {

// In the order in which they apply. One that has been released is never edited.
std::vector<EmbeddedFile> migration_files();

// A statement starts with a line `-- name: remark`. If it returns rows, each is one JSON value.
std::vector<EmbeddedFile> query_files();

}  // namespace emosweep
