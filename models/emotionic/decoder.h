#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "models/emotionic/skipcrf.h"
#include "models/layers/model.h"

namespace emosweep {

enum class DecoderKind { skipcrf, linear_crf, softmax };
constexpr auto names_of(DecoderKind) {
  return std::to_array<std::string_view>({"skipcrf", "linear_crf", "softmax"});
}

// From one batch's emissions to a loss or to labels.
struct Decoding {
  Tensor labels;               // On the device that it works on.
  std::optional<SkipCrf> crf;  // Without one, labels are independent.
  bool is_online = false;

  Tensor loss(const Tensor& emissions) const;
  Evaluation evaluate(const Tensor& emissions) const;
  std::vector<Tensor> tensors() const;
};

class Decoder {
 public:
  static constexpr std::string_view parameter_prefix = "decoder.";

  Decoder(Parameters& parameters, const ModelOptions& options);

  Decoding lay_out(const Batch& batch) const;

 private:
  DecoderKind kind_;
  Contagion contagion_ = Contagion::every_turn;
  bool online_ = false;
  CrfWeights weights_;
};

}  // namespace emosweep
