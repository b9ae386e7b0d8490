#pragma once

#include <array>

#include "models/layers/linear.h"
#include "models/topk/speaker_units.h"

namespace emosweep {

// `speaker_units: gcn`. Two relational graph layers over a passage's utterances, then max pooling
// and a linear layer. An edge's weight is a softmax of the scaled dot products of the states.
class SpeakerGraph final : public SpeakerUnits {
 public:
  SpeakerGraph(Parameters& parameters, std::int64_t width);

  std::int64_t output_width() const override { return output_.weight.size(0); }
  Tensor operator()(const Tensor& states, std::span<const Passage> passages) const override;

 private:
  std::array<Linear, 2> layers_;  // From what each relation brings, side by side.
  Linear output_;
};

}  // namespace emosweep
