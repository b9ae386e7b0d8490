#include "common/spec/estimate.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace emosweep {

double activation_bytes(const EncoderShape& encoder, double tokens) {
  const double states = 10.0 * encoder.width + 2.0 * encoder.inner_width;
  const double attention = static_cast<double>(encoder.heads) * encoder.max_tokens();
  // The backward pass works in the room of about one more layer.
  return sizeof(float) * tokens * (states + attention) * (encoder.layers + 1);
}

double tokens_at_once(const Settings& settings, const EncoderShape& encoder, int passes,
                      const std::string& prefix) {
  // An utterance is never split, whatever the budget.
  return std::max<double>(settings.integer(prefix + "token_budget"), passes * encoder.max_tokens());
}

MemoryNeed memory_need(double bytes, std::string advice) {
  constexpr double libraries_mib = 768;
  constexpr double fragmentation = 1.15;
  constexpr double step_mib = 256;  // So that a sweep's jobs come in few sizes.
  constexpr double most_mib = 1 << 24;
  const double mib = libraries_mib + fragmentation * bytes / (1 << 20);
  return {static_cast<int>(std::min(most_mib, step_mib * std::ceil(mib / step_mib))),
          std::move(advice)};
}

MemoryNeed encoding_memory(const Settings& encoding, const Scale& scale) {
  const EncoderShape& encoder = scale.encoder;
  const double features = 2.0 * sizeof(float) * scale.utterances * encoder.width;
  if (encoding.is("encoder.name", ngrams_encoder)) {
    return memory_need(features, "lower encoder.dim");
  }
  if (encoding.is("encoder.finetune_epochs", "0")) {
    return memory_need(features + sizeof(float) * encoder.count_weights() +
                           activation_bytes(encoder, 2048) / encoder.layers,
                       "take a smaller encoder.name");
  }
  return memory_need(
      features + trained_weight_bytes * encoder.count_weights() +
          activation_bytes(encoder, tokens_at_once(encoding, encoder, 1, "encoder.")),
      "lower encoder.token_budget, or set encoder.finetune_epochs to 0");
}

}  // namespace emosweep
