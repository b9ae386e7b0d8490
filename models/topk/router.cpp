#include "models/topk/router.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace emosweep {
namespace {

constexpr float minus_infinity = -std::numeric_limits<float>::infinity();

Sequences sequences_of(std::span<const Passage> passages) {
  Sequences sequences;
  for (const Passage& passage : passages) {
    sequences.add(passage, Sequences::Wanted::utterance_starts);
  }
  return sequences;
}

}  // namespace

int Router::most_chosen(const Settings& settings) {
  const int windows = settings.integer("max_window") + 1;
  const auto kind = settings.choice<WindowsKind>("windows");
  const bool takes_all = kind == WindowsKind::all_soft || kind == WindowsKind::all_hard;
  return takes_all ? windows : std::min<int>(windows, settings.integer("top_k"));
}

Router::Router(Parameters& parameters, const ModelOptions& options,
               const std::optional<Roberta>& shared)
    : device_(options.device),
      windows_(options.settings.integer("max_window") + 1),
      most_chosen_(most_chosen(options.settings)),
      learns_(most_chosen_ > 1 && options.settings.text("windows").ends_with("soft")) {
  if (options.settings.choice<WindowsKind>("windows") == WindowsKind::all_hard) {
    return;
  }
  const std::int64_t width = options.encoder.width;
  noise_ = options.settings.real("router_noise");
  encoder_ = shared ? *shared : Roberta(parameters, options, "router.roberta.");
  units_ = SpeakerUnits::make(parameters, options);
  hidden_ = Linear::make(parameters, "router.hidden", units_->output_width(), width);
  score_ = Linear::make(parameters, "router.score", width, windows_);
}

Tensor Router::operator()(std::span<const Passage> passages, const Dropout& dropout,
                          std::optional<std::uint64_t> noise_seed) const {
  const at::AutoGradMode grad_mode(learns_ && at::GradMode::is_enabled());
  Tensor score = scores(passages, dropout);
  if (noise_seed && noise_ > 0) {
    score = score + noise(passages, *noise_seed);
  }

  std::vector<int> histories;
  for (const Passage& passage : passages) {
    histories.push_back(passage.history());
  }
  const Tensor too_long =
      at::arange(windows_, device_) > index_tensor(histories, device_).unsqueeze(1);
  // Stable, so that the shorter of two equal windows wins on every device.
  const Tensor ranking = score.detach()
                             .masked_fill(too_long, minus_infinity)
                             .argsort(/*stable=*/true, 1, /*descending=*/true);
  const Tensor left_out = too_long.scatter(1, ranking.slice(1, most_chosen_), true);
  return (learns_ ? score : at::zeros_like(score))
      .masked_fill(left_out, minus_infinity)
      .log_softmax(1);
}

Tensor Router::scores(std::span<const Passage> passages, const Dropout& dropout) const {
  if (!encoder_) {
    return at::zeros({std::ssize(passages), windows_}, device_);
  }
  const Tensor states = (*encoder_)(sequences_of(passages), dropout.at("router"));
  return score_(hidden_((*units_)(states, passages), Precision::fp32).relu(), Precision::fp32);
}

// By Box and Muller's transform, and the same in whichever batch the utterance is.
Tensor Router::noise(std::span<const Passage> passages, std::uint64_t seed) const {
  std::vector<float> values;
  for (const Passage& passage : passages) {
    Random random(derive_seed(derive_seed(seed, "noise"), passage.target().row));
    for (int window = 0; window < windows_; ++window) {
      const double radius = std::sqrt(-2 * std::log1p(-random.uniform()));
      values.push_back(noise_ * radius * std::cos(2 * std::numbers::pi * random.uniform()));
    }
  }
  return at::tensor(values).view({-1, windows_}).to(device_);
}

double Router::training_flops(std::span<const Passage> passages) const {
  // A forward pass is a third of the work.
  return encoder_ ? encoder_->training_flops(sequences_of(passages)) / (learns_ ? 1 : 3) : 0;
}

}  // namespace emosweep
