#pragma once

#include <array>
#include <string_view>
#include <utility>
#include <vector>

#include "models/emotionic/diagru_cell.h"
#include "models/layers/dropout.h"
#include "models/layers/linear.h"
#include "models/layers/model.h"

namespace emosweep {

enum class RecurrenceKind { diagru, gru, self_only, others_only, none };
constexpr auto names_of(RecurrenceKind) {
  return std::to_array<std::string_view>({"diagru", "gru", "self_only", "others_only", "none"});
}

// Layers of a GRU that reads the fading states of the speaker's last turn and of the last other
// speaker's. With the previous turn as its only source, unfaded, it is the standard GRU.
class DiaGru {
 public:
  DiaGru(Parameters& parameters, const ModelOptions& options);

  // [rows, hidden size]
  Tensor operator()(const Batch& batch, const Dropout& dropout) const;

  double training_flops() const;

 private:
  enum class Origin { self, other, previous };

  struct Source {
    Origin origin;
    double mu = 0;
    double gamma = 1;
  };

  struct Layer {
    Linear input;
    DiaGruWeights recurrent;
  };

  // The timeline, and each of the batch's rows' place in it.
  std::pair<Timeline, std::vector<std::int64_t>> arrange(const Batch& batch) const;

  Precision precision_;
  std::vector<Source> sources_;
  std::vector<Layer> layers_;
};

}  // namespace emosweep
