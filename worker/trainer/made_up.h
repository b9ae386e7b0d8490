#pragma once

#include <string_view>

#include "common/job/dataset.h"
#include "common/job/encoder.h"
#include "models/layers/parameters.h"

// Inputs for benchmarks and checks that need no files. They are the same at every call.

namespace emosweep {

// A training split with about the lengths and speakers of "iemocap" or "dailydialog", or else of
// MELD. Its texts are about as long as MELD's.
Dataset made_up_dialogues(std::string_view like);

// Random weights, named as `load_encoder_weights` names them.
NamedTensors made_up_encoder(const EncoderShape& shape);

}  // namespace emosweep
