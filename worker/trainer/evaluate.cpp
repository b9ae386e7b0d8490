#include "worker/trainer/evaluate.h"

#include <algorithm>
#include <cmath>

#include "worker/trainer/batching.h"

namespace emosweep {
namespace {

// One result for each utterance of a split, of which a rank fills in its own and leaves zeros where
// the others work, so that summing puts the pieces together.
class Gathered {
 public:
  Gathered(std::int64_t rows, const Group& group) : rows_(rows), group_(group) {}

  // `piece` has a row for each of some utterances, or is undefined if the model has no such result.
  void put(std::int64_t first_row, const Tensor& piece) {
    if (piece.defined()) {
      const Tensor matrix = piece.view({piece.size(0), -1});
      make(matrix.size(1));
      whole_.narrow(0, first_row, matrix.size(0)).copy_(matrix);
    }
  }

  // Empty if no rank has put anything.
  std::vector<std::vector<float>> rows() {
    // Rank 0 has the first piece, and so knows the width.
    const bool tells = group_.rank() == 0 && whole_.defined();
    const Tensor width = index_tensor<std::int64_t>({tells ? whole_.size(1) : 0}, group_.device());
    group_.sum(width);
    const auto columns = width.item<std::int64_t>();
    if (columns == 0) {
      return {};
    }
    make(columns);
    group_.sum(whole_);
    const Tensor here = whole_.cpu();
    std::vector<std::vector<float>> rows;
    for (const float* row = floats(here); std::ssize(rows) < rows_; row += columns) {
      rows.emplace_back(row, row + columns);
    }
    return rows;
  }

 private:
  void make(std::int64_t columns) {
    whole_ = whole_.defined() ? whole_ : at::zeros({rows_, columns}, group_.device());
  }

  std::int64_t rows_;
  const Group& group_;
  Tensor whole_;
};

// To the digits that fp32 arithmetic leaves any meaning in.
double round_probability(double probability) {
  return std::round(probability * 1e6) / 1e6;
}

std::vector<ChosenWindow> chosen_windows(const std::vector<float>& log_weights) {
  std::vector<ChosenWindow> chosen;
  for (int window = 0; window < std::ssize(log_weights); ++window) {
    if (std::isfinite(log_weights[window])) {
      chosen.push_back({window, round_probability(std::exp(log_weights[window]))});
    }
  }
  std::ranges::stable_sort(chosen, std::greater(), &ChosenWindow::weight);
  return chosen;
}

}  // namespace

SplitEvaluation evaluate(const Model& model, const Examples& examples, Split split,
                         const Group& group, const std::function<void(double)>& on_progress) {
  const Selection all = examples.all(split);
  const auto runs = cut_into_runs(all, examples.evaluation_budget(), std::mem_fn(&Example::cost));
  const Tensor losses = at::zeros({std::ssize(runs)}, group.device());
  Gathered labels(count_utterances(all), group);
  Gathered probabilities = labels;
  Gathered windows = labels;
  for (std::size_t index = 0; index < runs.size(); ++index) {
    if (group.takes(index)) {
      const Evaluation evaluation = model.evaluate(examples.batch(runs[index]));
      const int first_row = runs[index].front()->first_row - all.front()->first_row;
      losses[index].copy_(evaluation.loss);
      labels.put(first_row, evaluation.predicted);
      probabilities.put(first_row, evaluation.probabilities);
      windows.put(first_row, evaluation.windows);
      if (on_progress) {
        on_progress((index + 1.0) / runs.size());
      }
    }
  }
  group.sum(losses);

  SplitEvaluation result{losses.sum().item<double>() / count_labelled(all)};
  Predictions& predictions = result.predictions;
  for (const auto& row : labels.rows()) {
    predictions.labels.push_back(static_cast<int>(row.front()));
  }
  for (const auto& row : probabilities.rows()) {
    std::ranges::transform(row, std::back_inserter(predictions.probabilities.emplace_back()),
                           round_probability);
  }
  std::ranges::transform(windows.rows(), std::back_inserter(predictions.windows), chosen_windows);
  return result;
}

}  // namespace emosweep
