#pragma once

#include <vector>

#include "common/spec/setting.h"

// The settings that models share.

namespace emosweep {

inline constexpr domain::Real learning_rates{0, 100};

// Those of every model, with the defaults and meanings of one that is trained from scratch.
std::vector<SettingSpec> training_settings();

// Those of a model that fine-tunes a RoBERTa end to end.
std::vector<SettingSpec> text_model_settings(int token_budget);

// Those of the encode job that a model of features waits for. All start with "encoder.".
std::vector<SettingSpec> encoder_settings();

}  // namespace emosweep
