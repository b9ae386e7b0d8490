#pragma once

#include <array>
#include <string_view>

#include "models/emotionic/skipcrf.h"
#include "models/layers/model.h"

namespace emosweep {

enum class DecoderKind { skipcrf, linear_crf, softmax };
constexpr auto names_of(DecoderKind) {
  return std::to_array<std::string_view>({"skipcrf", "linear_crf", "softmax"});
}

// From emissions to a loss or to labels.
class Decoder {
 public:
  static constexpr std::string_view parameter_prefix = "decoder.";

  Decoder(Parameters& parameters, const ModelOptions& options);

  Tensor loss(const Tensor& emissions, const Batch& batch) const;
  Evaluation evaluate(const Tensor& emissions, const Batch& batch) const;

 private:
  SkipCrf crf(const Batch& batch) const;

  DecoderKind kind_;
  Contagion contagion_ = Contagion::every_turn;
  bool online_ = false;
  CrfWeights weights_;
};

}  // namespace emosweep
