#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "models/layers/linear.h"
#include "models/text/roberta.h"
#include "models/topk/speaker_units.h"

namespace emosweep {

enum class WindowsKind { topk_soft, topk_hard, all_soft, all_hard };
constexpr auto names_of(WindowsKind) {
  return std::to_array<std::string_view>({"topk_soft", "topk_hard", "all_soft", "all_hard"});
}

// Chooses among the windows of 0 to `max_window` earlier utterances, and weighs them.
class Router {
 public:
  // The most windows that it chooses for one utterance.
  static int most_chosen(const Settings& settings);

  // `all_hard` needs no encoder. The others use `shared`, or without it make their own.
  Router(Parameters& parameters, const ModelOptions& options, const std::optional<Roberta>& shared);

  // [passages, windows]: the logarithm of each window's weight, which is minus infinity unless it
  // is chosen. Noise is added to the scores if there is a seed for it.
  Tensor operator()(std::span<const Passage> passages, const Dropout& dropout,
                    std::optional<std::uint64_t> noise_seed) const;

  double training_flops(std::span<const Passage> passages) const;

 private:
  Tensor scores(std::span<const Passage> passages, const Dropout& dropout) const;
  Tensor noise(std::span<const Passage> passages, std::uint64_t seed) const;

  at::Device device_;
  int windows_;
  int most_chosen_;
  bool learns_;  // Otherwise the weights of the chosen do not depend on their scores.
  double noise_ = 0;
  std::optional<Roberta> encoder_;
  std::unique_ptr<SpeakerUnits> units_;
  Linear hidden_;
  Linear score_;
};

}  // namespace emosweep
