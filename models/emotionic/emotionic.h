#pragma once

#include <optional>
#include <vector>

#include "models/emotionic/decoder.h"
#include "models/emotionic/diagru.h"
#include "models/emotionic/immha.h"
#include "models/layers/model.h"

namespace emosweep {

// EmotionIC (Liu et al.), with its ablations. docs/models.md has the mathematics.
class EmotionIc final : public Model {
 public:
  explicit EmotionIc(const ModelOptions& options);

  // [rows, labels]
  Tensor emissions(const Batch& batch, const Dropout& dropout = {}) const;

  const Parameters& parameters() const override { return parameters_; }
  Recipe recipe() const override { return Recipe::from_scratch; }
  std::string rate_setting(const std::string& parameter) const override;
  Tensor training_loss(const Batch& batch, std::uint64_t step_seed) const override;
  std::optional<FixedStep> fixed_step(const Batch& batch, std::uint64_t step_seed) const override;
  Evaluation evaluate(const Batch& batch) const override;
  double training_flops(const Batch& batch) const override;

 private:
  // All that a pass needs of a batch. Making it is the host's share of the work.
  struct Layout {
    Tensor features;
    Dropout dropout;
    std::optional<Immha::Layout> attention;
    std::optional<DiaGru::Layout> recurrence;
  };

  Layout lay_out(const Batch& batch, const Dropout& dropout,
                 const std::optional<Bounds>& bounds = {}) const;
  Tensor emissions(const Layout& layout) const;
  Dropout dropout_of(const Batch& batch, std::uint64_t step_seed) const;

  Parameters parameters_;
  Precision precision_;
  float dropout_rate_;
  std::optional<Immha> attention_;
  std::optional<DiaGru> recurrence_;
  LayerNorm attention_norm_;
  LayerNorm recurrence_norm_;
  LayerNorm feature_norm_;
  Linear fuse_;
  Linear classify_;
  Decoder decoder_;
};

}  // namespace emosweep
