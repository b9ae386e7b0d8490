#pragma once

#include <c10/core/Device.h>

#include "common/base/json.h"

// A step is what tests/oracles/adamw_step.py was asked, and names the file of its answer.

namespace emosweep {

// The tiny RoBERTa's, whose answer is kept with the tests.
Json stored_step();

void expect_hugging_faces_step(const Json& step, at::Device device);

}  // namespace emosweep
