#pragma once

#include <vector>

#include "common/base/embedded_file.h"

namespace emosweep {

// In the order in which they apply. One that has been released is never edited.
std::vector<EmbeddedFile> migration_files();

// Views and functions. They hold no data, so they are made anew at every start, in this order.
std::vector<EmbeddedFile> view_files();

// A statement starts with a line `-- name: remark`. If it returns rows, each is one JSON value.
std::vector<EmbeddedFile> query_files();

}  // namespace emosweep
