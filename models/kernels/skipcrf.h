#pragma once

#include <cstdint>

#include "models/kernels/lanes.h"

// SkipCRF's dynamic programme. The table of turn t has a cell for each (y_o(t), y_t); until o(t)
// exists only its row 0 is possible. Of the previous table's two indices a step keeps one, as its
// own first index, and sums out the other. The other edge always starts at the one kept, and the
// self edge at the one dropped.
//
// Tables are in double precision, since they hold sums over a whole dialogue and posteriors are
// differences of such sums.

namespace emosweep::kernels {

struct CrfTurn {
  bool speaker_stays;
  bool self_edge;
  bool other_edge;
};

struct CrfProblem {
  int labels;
  const int* starts;       // [dialogues + 1]; a dialogue may be empty
  const CrfTurn* turns;    // [rows]
  const float* emissions;  // [rows, labels]; minus infinity rules a label out
  const float* self;       // [labels, labels]
  const float* other;      // [labels, labels]
  double* tables;          // [rows, labels, labels]

  static constexpr double impossible = -INFINITY;

  EMOSWEEP_KERNEL bool is_empty(int dialogue) const {
    return starts[dialogue] == starts[dialogue + 1];
  }
  EMOSWEEP_KERNEL int cells() const { return labels * labels; }
  EMOSWEEP_KERNEL double* table(std::int64_t t) const { return tables + t * cells(); }

  EMOSWEEP_KERNEL int previous_cell(int t, int kept, int dropped) const {
    return turns[t].speaker_stays ? kept * labels + dropped : dropped * labels + kept;
  }
  // The score of reaching (kept, y) through `dropped`, less `arrival`.
  EMOSWEEP_KERNEL double approach(int t, int kept, int dropped, int y) const {
    return table(t - 1)[previous_cell(t, kept, dropped)] +
           (turns[t].self_edge ? self[dropped * labels + y] : 0);
  }
  EMOSWEEP_KERNEL double arrival(int t, int kept, int y) const {
    return static_cast<double>(emissions[t * labels + y]) +
           (turns[t].other_edge ? other[kept * labels + y] : 0);
  }

  EMOSWEEP_KERNEL static int best_of(int count, const auto& score) {
    int best = 0;
    for (int i = 1; i < count; ++i) {
      best = score(i) > score(best) ? i : best;
    }
    return best;
  }
  EMOSWEEP_KERNEL static double max_of(int count, const auto& score) {
    return score(best_of(count, score));
  }
  EMOSWEEP_KERNEL static double log_sum_exp(int count, const auto& score) {
    const double highest = max_of(count, score);
    if (highest == impossible) {
      return impossible;
    }
    double sum = 0;
    for (int i = 0; i < count; ++i) {
      sum += exp(score(i) - highest);
    }
    return highest + log(sum);
  }

  EMOSWEEP_KERNEL void fill_tables(int dialogue, bool maximise, Lanes auto lanes) const {
    const int first = starts[dialogue];
    lanes.each(cells(), [&](int cell) {
      table(first)[cell] = cell < labels ? emissions[first * labels + cell] : impossible;
    });
    for (int t = first + 1; t < starts[dialogue + 1]; ++t) {
      lanes.each(cells(), [&](int cell) {
        const int kept = cell / labels;
        const int y = cell % labels;
        const auto through = [&](int dropped) { return approach(t, kept, dropped, y); };
        double score = arrival(t, kept, y);
        if (score != impossible) {
          score += maximise ? max_of(labels, through) : log_sum_exp(labels, through);
        }
        table(t)[cell] = score;
      });
    }
  }
};

// Each dialogue's log partition function, and its gradient.
struct CrfPartition : CrfProblem {
  double* log_partition;  // [dialogues], zero on entry
  double* posteriors;     // Shaped as `tables`.
  double* d_self;         // [dialogues, labels, labels], zero on entry
  double* d_other;        // The same.

  // The probability that the labelling passes from `dropped` into (kept, y).
  EMOSWEEP_KERNEL double flow(int t, int kept, int dropped, int y) const {
    const int cell = kept * labels + y;
    const double reached = posterior(t)[cell];
    return reached == 0 ? 0
                        : reached * exp(approach(t, kept, dropped, y) + arrival(t, kept, y) -
                                        table(t)[cell]);
  }
  EMOSWEEP_KERNEL double* posterior(std::int64_t t) const { return posteriors + t * cells(); }

  EMOSWEEP_KERNEL void operator()(int dialogue, Lanes auto lanes) const {
    if (is_empty(dialogue)) {
      return;
    }
    fill_tables(dialogue, false, lanes);
    const int last = starts[dialogue + 1] - 1;
    const double total = log_sum_exp(cells(), [&](int cell) { return table(last)[cell]; });
    lanes.once([&] { log_partition[dialogue] = total; });
    lanes.each(cells(), [&](int cell) { posterior(last)[cell] = exp(table(last)[cell] - total); });

    for (int t = last; t > starts[dialogue]; --t) {
      lanes.each(cells(), [&](int cell) {
        const int a = cell / labels;
        const int b = cell % labels;
        double leaving = 0;
        double on_self_edge = 0;
        for (int i = 0; i < labels; ++i) {
          leaving += flow(t, a, b, i);
          on_self_edge += turns[t].self_edge ? flow(t, i, a, b) : 0;
        }
        posterior(t - 1)[previous_cell(t, a, b)] = leaving;
        d_self[dialogue * cells() + cell] += on_self_edge;
        d_other[dialogue * cells() + cell] += turns[t].other_edge ? posterior(t)[cell] : 0;
      });
    }
  }
};

struct CrfViterbi : CrfProblem {
  std::int64_t* path;  // [rows]

  EMOSWEEP_KERNEL void operator()(int dialogue, Lanes auto lanes) const {
    if (is_empty(dialogue)) {
      return;
    }
    fill_tables(dialogue, true, lanes);
    lanes.once([&] {
      int t = starts[dialogue + 1] - 1;
      int cell = best_of(cells(), [&](int i) { return table(t)[i]; });
      for (; t > starts[dialogue]; --t) {
        const int kept = cell / labels;
        const int y = cell % labels;
        path[t] = y;
        cell =
            previous_cell(t, kept, best_of(labels, [&](int i) { return approach(t, kept, i, y); }));
      }
      path[t] = cell % labels;
    });
  }
};

// Only fills the tables.
struct CrfForward : CrfProblem {
  EMOSWEEP_KERNEL void operator()(int dialogue, Lanes auto lanes) const {
    if (is_empty(dialogue)) {
      return;
    }
    fill_tables(dialogue, false, lanes);
  }
};

}  // namespace emosweep::kernels
