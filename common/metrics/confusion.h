#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/base/json.h"

namespace emosweep {

// A ratio with nothing to divide by is 0.
struct ClassScores {
  double precision = 0;
  double recall = 0;
  double f1 = 0;
  std::int64_t support = 0;
};
EMOSWEEP_JSON(ClassScores, precision, recall, f1, support)

// Counts of utterances by gold label (row) and predicted label (column).
class Confusion {
 public:
  explicit Confusion(int labels) : rows_(labels, std::vector<std::int64_t>(labels)) {}

  void add(int gold, int predicted) { ++rows_.at(gold).at(predicted); }

  const std::vector<std::vector<std::int64_t>>& rows() const { return rows_; }
  std::int64_t total() const;
  ClassScores class_scores(int label) const;

  // Every metric of `metric_names` but the loss. A macro average is over all the dataset's labels,
  // whether or not they occur. "No neutral" takes that class out of the sums, not out of the rows.
  std::map<std::string, double> metrics(std::optional<int> neutral) const;

 private:
  std::vector<std::vector<std::int64_t>> rows_;
};

// The metrics of a split, without its prefix.
std::vector<std::string> metric_names(bool has_neutral);

}  // namespace emosweep
