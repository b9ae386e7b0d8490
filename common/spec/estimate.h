#pragma once

#include "common/spec/setting.h"

// What a rank's memory goes on, in bytes. The estimates lean high: docs/performance.md sets them
// beside measured peaks.

namespace emosweep {

// For a weight that is trained: itself, its gradient, Adam's two moments and the best epoch's copy.
inline constexpr double trained_weight_bytes = 5 * sizeof(float);

// What a RoBERTa keeps for the backward pass of that many tokens, in sequences of any length.
double activation_bytes(const EncoderShape& encoder, double tokens);

// The most tokens that are worked on at once, if an utterance takes up to `passes` through
// encoders. The settings' names start with `prefix`.
double tokens_at_once(const Settings& settings, const EncoderShape& encoder, int passes,
                      const std::string& prefix = "");

// Adds what every trainer takes, and rounds up.
MemoryNeed memory_need(double bytes, std::string advice);

// Of an encode job with these settings.
MemoryNeed encoding_memory(const Settings& encoding, const Scale& scale);

}  // namespace emosweep
