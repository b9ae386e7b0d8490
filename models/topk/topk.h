#pragma once

#include <optional>
#include <vector>

#include "models/text/script.h"
#include "models/topk/router.h"

namespace emosweep {

// The top-k context model, with its ablations. docs/models.md has the mathematics. Field i reads
// the target with i earlier utterances, and runs only on the passages that chose that window.
class TopK final : public Model {
 public:
  static Reading reading(const Settings& settings);

  explicit TopK(const ModelOptions& options);

  const Parameters& parameters() const override { return parameters_; }
  Recipe recipe() const override { return Recipe::fine_tuning; }
  Tensor training_loss(const Batch& batch, std::uint64_t step_seed) const override;
  bool may_leave_out_parameters() const override { return true; }
  Evaluation evaluate(const Batch& batch) const override;
  double training_flops(const Batch& batch) const override;

 private:
  struct Field {
    std::optional<Roberta> encoder;  // With `separate`.
    Tensor embedding;                // With `shared`.
    Linear classify;
  };

  // A field and the batch's rows that chose it.
  struct Route {
    int window;
    std::vector<std::int64_t> rows;
  };

  static std::vector<Route> routes_of(const Tensor& log_weights);

  // For each route, the class token's state of each of its rows.
  std::vector<Tensor> read_fields(const Batch& batch, const std::vector<Route>& routes,
                                  const Dropout& dropout) const;

  Tensor log_probabilities(const Batch& batch, const Tensor& log_weights,
                           const Dropout& dropout) const;

  Parameters parameters_;
  float dropout_rate_;
  std::optional<Roberta> shared_;
  Router router_;
  std::vector<Field> fields_;
};

}  // namespace emosweep
