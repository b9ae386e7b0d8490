#include "models/emotionic/diagru.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "common/job/turns.h"

namespace emosweep {
namespace {

std::vector<std::int64_t> first_rows_of_steps(const Batch& batch) {
  std::vector<std::int64_t> steps;
  for (const auto& speakers : batch.speakers) {
    steps.resize(std::max(steps.size(), speakers.size() + 1));
    for (std::size_t t = 0; t < speakers.size(); ++t) {
      ++steps[t + 1];
    }
  }
  std::partial_sum(steps.begin(), steps.end(), steps.begin());
  return steps;
}

}  // namespace

DiaGru::DiaGru(Parameters& parameters, const ModelOptions& options)
    : precision_(options.precision) {
  const Settings& settings = options.settings;
  const auto kind = settings.choice<RecurrenceKind>("recurrence");
  if (kind == RecurrenceKind::gru) {
    sources_.push_back({Origin::previous});
  }
  if (kind == RecurrenceKind::diagru || kind == RecurrenceKind::self_only) {
    sources_.push_back({Origin::self, settings.real("mu_self"), settings.real("gamma_self")});
  }
  if (kind == RecurrenceKind::diagru || kind == RecurrenceKind::others_only) {
    sources_.push_back({Origin::other, settings.real("mu_other"), settings.real("gamma_other")});
  }

  const std::int64_t width = settings.integer("hidden_size");
  const std::int64_t count = std::ssize(sources_);
  const double bound = 1 / std::sqrt(width);
  for (int index = 0; index < settings.integer("recurrence_layers"); ++index) {
    const std::string name = fmt::format("recurrence.{}.", index);
    const std::int64_t inputs = index == 0 ? options.feature_width : width;
    layers_.push_back({Linear::make(parameters, name + "input", inputs, (2 + count) * width),
                       {parameters.uniform(name + "gates", {count, 2 * width, width}, bound),
                        parameters.uniform(name + "candidate", {width, count * width}, bound)}});
  }
}

std::pair<Timeline, std::vector<std::int64_t>> DiaGru::arrange(const Batch& batch) const {
  const std::vector<std::int64_t> steps = first_rows_of_steps(batch);
  std::vector<std::int64_t> next_free = steps;
  std::vector<std::int64_t> places;
  std::vector<kernels::Source> links(steps.back() * sources_.size(), {no_turn, 0});
  for (const auto& speakers : batch.speakers) {
    const auto predecessors = find_predecessors(speakers);
    const std::size_t first = places.size();
    for (int t = 0; t < std::ssize(speakers); ++t) {
      places.push_back(next_free[t]++);
      for (std::size_t index = 0; index < sources_.size(); ++index) {
        const auto [origin, mu, gamma] = sources_[index];
        const std::array turns{predecessors[t].self, predecessors[t].other, t - 1};
        const int turn = turns.at(static_cast<int>(origin));
        if (turn != no_turn) {
          const double decay =
              origin == Origin::previous ? 1 : 1 / (1 + std::exp((t - turn - mu) / gamma));
          links[places.back() * sources_.size() + index] = {static_cast<int>(places[first + turn]),
                                                            static_cast<float>(decay)};
        }
      }
    }
  }
  return {{.steps = steps,
           .links = {std::move(links), batch.features.device()},
           .sources = static_cast<int>(sources_.size()),
           .carries = sources_.front().origin != Origin::other},
          places};
}

Tensor DiaGru::operator()(const Batch& batch, const Dropout& dropout) const {
  const auto [timeline, places] = arrange(batch);
  const Tensor to_batch_order = index_tensor(places, batch.features.device());
  const Tensor to_time_order = to_batch_order.argsort();
  const Dropout between = dropout.reordered(to_time_order);
  Tensor x = batch.features.index_select(0, to_time_order);
  for (int index = 0; const Layer& layer : layers_) {
    if (index > 0) {
      x = between.at(fmt::format("recurrence.{}", index))(x);
    }
    x = run_diagru(layer.input(x, precision_), layer.recurrent, timeline, precision_);
    ++index;
  }
  return x.index_select(0, to_batch_order);
}

double DiaGru::training_flops() const {
  double weights = 0;
  for (const auto& [input, recurrent] : layers_) {
    weights += input.weight.numel() + recurrent.gates.numel() + recurrent.candidate.numel();
  }
  // The features need no gradient.
  return 6 * weights - 2.0 * layers_.front().input.weight.numel();
}

}  // namespace emosweep
