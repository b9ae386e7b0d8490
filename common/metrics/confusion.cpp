#include "common/metrics/confusion.h"

#include <numeric>

namespace emosweep {
namespace {

double ratio(double part, double whole) {
  return whole > 0 ? part / whole : 0;
}

// Counts for one class, or summed over several.
struct Tally {
  std::int64_t correct = 0;
  std::int64_t gold = 0;
  std::int64_t predicted = 0;

  double f1() const { return ratio(2 * correct, gold + predicted); }
};

Tally tally(const Confusion& confusion, int label) {
  const auto& rows = confusion.rows();
  Tally counts{.correct = rows[label][label]};
  for (int other = 0; other < std::ssize(rows); ++other) {
    counts.gold += rows[label][other];
    counts.predicted += rows[other][label];
  }
  return counts;
}

struct Averages {
  double micro = 0;
  double macro = 0;
  double weighted = 0;
};

Averages average_f1(const Confusion& confusion, std::optional<int> left_out) {
  Tally all;
  double sum = 0;
  double weighted_sum = 0;
  int classes = 0;
  for (int label = 0; label < std::ssize(confusion.rows()); ++label) {
    if (label == left_out) {
      continue;
    }
    const Tally one = tally(confusion, label);
    all = {all.correct + one.correct, all.gold + one.gold, all.predicted + one.predicted};
    sum += one.f1();
    weighted_sum += one.f1() * one.gold;
    ++classes;
  }
  return {all.f1(), ratio(sum, classes), ratio(weighted_sum, all.gold)};
}

}  // namespace

std::int64_t Confusion::total() const {
  std::int64_t sum = 0;
  for (const auto& row : rows_) {
    sum = std::accumulate(row.begin(), row.end(), sum);
  }
  return sum;
}

ClassScores Confusion::class_scores(int label) const {
  const Tally one = tally(*this, label);
  return {ratio(one.correct, one.predicted), ratio(one.correct, one.gold), one.f1(), one.gold};
}

std::map<std::string, double> Confusion::metrics(std::optional<int> neutral) const {
  const Averages all = average_f1(*this, std::nullopt);
  // With one label for each utterance, accuracy and micro F1 are the same number.
  std::map<std::string, double> metrics{{"accuracy", all.micro},
                                        {"micro_f1", all.micro},
                                        {"macro_f1", all.macro},
                                        {"weighted_f1", all.weighted}};
  if (neutral) {
    const Averages emotions = average_f1(*this, neutral);
    metrics["micro_f1_no_neutral"] = emotions.micro;
    metrics["macro_f1_no_neutral"] = emotions.macro;
  }
  return metrics;
}

std::vector<std::string> metric_names(bool has_neutral) {
  std::vector<std::string> names{"loss"};
  for (const auto& metric : Confusion(1).metrics(has_neutral ? std::optional(0) : std::nullopt)) {
    names.push_back(metric.first);
  }
  return names;
}

}  // namespace emosweep
