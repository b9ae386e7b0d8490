#pragma once

#include "common/base/json.h"
#include "common/job/dataset.h"

namespace emosweep {

// What people should know of a dataset before they train on it, with `warnings` of what often
// misleads. docs/datasets.md lists the keys. The dataset has passed `check_dataset`.
Json describe_dataset(const Dataset& dataset);

// With the warnings of reading its files before its own.
Json with_warnings(Json description, const std::vector<std::string>& warnings);

}  // namespace emosweep
