#pragma once

#include "common/base/json.h"

namespace emosweep::cli {

// Takes what `describe_dataset` gives, with a `digest`.
void print_dataset(const Json& description, bool json);

}  // namespace emosweep::cli
