#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "models/emotionic/diagru_cell.h"
#include "models/emotionic/padding.h"
#include "models/layers/dropout.h"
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
  struct Layout {
    Timeline timeline;
    Tensor to_time_order;
    Tensor to_batch_order;

    std::vector<Tensor> tensors() const {
      return {timeline.starts, timeline.earlier, timeline.decays, to_time_order, to_batch_order};
    }
  };

  DiaGru(Parameters& parameters, const ModelOptions& options);

  Layout lay_out(const Batch& batch, const std::optional<Bounds>& bounds) const;

  // [rows, hidden size]
  Tensor operator()(const Tensor& features, const Layout& layout, const Dropout& dropout) const;

  double training_flops() const;

 private:
  enum class Origin { self, other, previous };

  struct Source {
    Origin origin;
    double mu = 0;
    double gamma = 1;
  };

  Precision precision_;
  std::vector<Source> sources_;
  std::vector<DiaGruCell> layers_;
};

}  // namespace emosweep
