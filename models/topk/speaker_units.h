#pragma once

#include <array>
#include <memory>
#include <span>
#include <string_view>

#include "models/layers/model.h"

namespace emosweep {

enum class SpeakerUnitsKind { aware, n_unit, s_unit, gcn };
constexpr auto names_of(SpeakerUnitsKind) {
  return std::to_array<std::string_view>({"aware", "n_unit", "s_unit", "gcn"});
}

// Sums up, for each passage, how its target stands to the earlier utterances and their speakers.
class SpeakerUnits {
 public:
  // Those that the setting `speaker_units` names.
  static std::unique_ptr<SpeakerUnits> make(Parameters& parameters, const ModelOptions& options);

  virtual ~SpeakerUnits() = default;

  virtual std::int64_t output_width() const = 0;

  // `states` has a row for each utterance of each passage. The result has one for each passage.
  virtual Tensor operator()(const Tensor& states, std::span<const Passage> passages) const = 0;
};

}  // namespace emosweep
