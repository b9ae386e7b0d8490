#include "models/emotionic/diagru.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "common/job/turns.h"

namespace emosweep {
namespace {

// How many dialogues each step has.
std::vector<int> count_by_step(const Batch& batch, const std::optional<Bounds>& bounds) {
  std::vector<int> counts(bounds ? bounds->longest : 0);
  for (const auto& speakers : batch.speakers) {
    counts.resize(std::max(counts.size(), speakers.size()));
    for (std::size_t t = 0; t < speakers.size(); ++t) {
      ++counts[t];
    }
  }
  return counts;
}

std::vector<int> rooms_by_step(std::vector<int> counts, const std::optional<Bounds>& bounds) {
  const int rows = std::reduce(counts.begin(), counts.end());
  for (int t = 0; t < std::ssize(counts); ++t) {
    // Every dialogue in step t has t + 1 rows or more.
    const int most = bounds ? std::clamp(rows / (t + 1), 1, bounds->dialogues) : counts[t];
    counts[t] = round_up(most, 4);
  }
  return counts;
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
                       parameters.uniform(name + "gates", {count, 2 * width, width}, bound),
                       parameters.uniform(name + "candidate", {width, count * width}, bound)});
  }
}

DiaGru::Layout DiaGru::lay_out(const Batch& batch, const std::optional<Bounds>& bounds) const {
  const std::vector<int> counts = count_by_step(batch, bounds);
  std::vector<int> starts(counts.size() + 1);
  std::partial_sum(counts.begin(), counts.end(), starts.begin() + 1);
  const int rows = starts.back();

  std::vector<int> next_free = starts;
  std::vector<int> places;
  std::vector<int> occupants(rows);
  std::vector<int> earlier(rows * sources_.size(), no_turn);
  std::vector<float> decays(earlier.size());
  for (const auto& speakers : batch.speakers) {
    const auto predecessors = find_predecessors(speakers);
    const int first = static_cast<int>(places.size());
    for (int t = 0; t < std::ssize(speakers); ++t) {
      const int place = places.emplace_back(next_free[t]++);
      occupants[place] = first + t;
      for (std::size_t link = place * sources_.size(); const auto [origin, mu, gamma] : sources_) {
        const std::array turns{predecessors[t].self, predecessors[t].other, t - 1};
        if (const int turn = turns.at(static_cast<int>(origin)); turn != no_turn) {
          earlier[link] = places[first + turn];
          decays[link] =
              origin == Origin::previous ? 1 : 1 / (1 + std::exp((t - turn - mu) / gamma));
        }
        ++link;
      }
    }
  }
  const at::Device device = batch.features.device();
  return {{.rooms = rooms_by_step(counts, bounds),
           .starts = index_tensor(starts, device),
           .earlier = index_tensor(earlier, device).view({rows, -1}),
           .decays = index_tensor(decays, device).view({rows, -1}),
           .carries = sources_.front().origin != Origin::other},
          index_tensor(occupants, device),
          index_tensor(places, device)};
}

Tensor DiaGru::operator()(const Tensor& features, const Layout& layout,
                          const Dropout& dropout) const {
  const Dropout between = dropout.reordered(layout.to_time_order);
  Tensor x = features.index_select(0, layout.to_time_order);
  for (int index = 0; const DiaGruCell& layer : layers_) {
    if (index > 0) {
      x = between.at(fmt::format("recurrence.{}", index))(x);
    }
    x = layer(x, layout.timeline, precision_);
    ++index;
  }
  return x.index_select(0, layout.to_batch_order);
}

double DiaGru::training_flops() const {
  double weights = 0;
  for (const auto& [input, gates, candidate] : layers_) {
    weights += input.weight.numel() + gates.numel() + candidate.numel();
  }
  // The features need no gradient.
  return 6 * weights - 2.0 * layers_.front().input.weight.numel();
}

}  // namespace emosweep
