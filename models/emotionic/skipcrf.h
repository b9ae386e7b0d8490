#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "models/layers/op.h"

namespace emosweep {

// When an utterance has an edge from the last other speaker's.
enum class Contagion { every_turn, on_speaker_change };
constexpr auto names_of(Contagion) {
  return std::to_array<std::string_view>({"every_turn", "on_speaker_change"});
}

struct CrfWeights {
  Tensor start;  // [labels]
  Tensor end;    // [labels]
  Tensor self;   // [earlier label, label]
  Tensor other;  // [earlier label, label]
};

// Exact inference in the skip-chain CRF of a batch of dialogues, at labels³ a turn. A dialogue with
// one speaker is a linear chain on the `self` weights. Emissions are [rows, labels].
class SkipCrf {
 public:
  SkipCrf(const std::vector<std::vector<int>>& speakers, Contagion contagion, CrfWeights weights);

  // The negative log-likelihood, summed over the dialogues. Rows with `no_label` are summed out.
  Tensor loss(const Tensor& emissions, const Tensor& labels) const;

  // The most likely labelling of each whole dialogue.
  Tensor best_path(const Tensor& emissions) const;

  // Each row's probability of each label, given its whole dialogue or only the rows up to it.
  Tensor marginals(const Tensor& emissions) const;
  Tensor online_marginals(const Tensor& emissions) const;

  // All that it has on the device of the batch.
  std::vector<Tensor> tensors() const { return {starts_, is_first_, is_last_, turns_.bytes()}; }

 private:
  Tensor with_start(const Tensor& emissions) const;
  Tensor with_start_and_end(const Tensor& emissions) const;
  Tensor new_tables(std::int64_t count) const;
  kernels::CrfProblem problem(const Tensor& scores, const Tensor& tables) const;

  // The log partition function, then its gradients in the scores, `self` and `other`; all fp64.
  std::array<Tensor, 4> partition(const Tensor& scores) const;

  CrfWeights weights_;
  std::int64_t dialogues_;
  Tensor starts_;
  Tensor is_first_;  // [rows, 1]
  Tensor is_last_;
  DeviceArray<kernels::CrfTurn> turns_;
};

}  // namespace emosweep
