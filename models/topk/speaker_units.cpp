#include "models/topk/speaker_units.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "models/layers/attention.h"
#include "models/layers/layer_norm.h"
#include "models/layers/linear.h"
#include "models/topk/speaker_graph.h"

namespace emosweep {
namespace {

// Whose earlier utterances a unit attends to.
enum class Audience { own, others, all };
constexpr auto names_of(Audience) {
  return std::to_array<std::string_view>({"own", "others", "all"});
}

// LayerNorm(c + g), where g is the target's state and c is its attention over some of the earlier
// utterances, or zero if there are none.
class Unit {
 public:
  Unit(Parameters& parameters, Audience audience, std::int64_t inputs, std::int64_t width)
      : audience_(audience) {
    const std::string name = fmt::format("units.{}.", name_of(audience));
    project_ = Linear::make(parameters, name + "project", inputs, 3 * width);
    output_ = Linear::make(parameters, name + "output", width, width);
    norm_ = LayerNorm::make(parameters, name + "norm", width);
  }

  // `inputs` are the states, with whatever is appended to them.
  Tensor operator()(const Tensor& inputs, std::span<const Passage> passages) const {
    std::vector<int> lengths;
    std::vector<int> speakers;
    std::vector<int> targets;
    std::vector<int> hears_any;
    for (const Passage& passage : passages) {
      lengths.push_back(passage.utterances.size());
      std::ranges::transform(passage.utterances, std::back_inserter(speakers),
                             &WrittenUtterance::speaker);
      targets.push_back(speakers.size() - 1);
      hears_any.push_back(std::ranges::any_of(
          passage.utterances.first(passage.history()), [&](const WrittenUtterance& earlier) {
            return link(earlier.speaker == passage.target().speaker) != Link::hidden;
          }));
    }
    constexpr int heads = 8;
    const at::Device device = inputs.device();
    const std::int64_t width = norm_.weight.size(0);
    const Tensor rows = index_tensor(targets, device);
    const Links links{Link::hidden, link(true), link(false), /*causal=*/true};
    const Tensor attended = attend(
        project_(inputs, Precision::fp32).view({-1, 3, width}), {lengths, speakers, links, device},
        {.heads = heads, .scale = std::sqrt(static_cast<float>(heads) / width)});
    const Tensor context = output_(attended.index_select(0, rows), Precision::fp32);
    return norm_(context * index_tensor(hears_any, device).unsqueeze(1) +
                 inputs.index_select(0, rows).slice(1, 0, width));
  }

 private:
  Link link(bool is_own) const {
    const bool hears = audience_ == Audience::all || is_own == (audience_ == Audience::own);
    return hears ? Link::first_query : Link::hidden;
  }

  Audience audience_;
  Linear project_;  // To the query, the key and the value.
  Linear output_;
  LayerNorm norm_;
};

// Each utterance's speaker, numbered by first appearance in its passage.
std::vector<std::int64_t> renumber_speakers(std::span<const Passage> passages) {
  std::vector<std::int64_t> speakers;
  for (const Passage& passage : passages) {
    std::map<int, int> numbers;
    for (const WrittenUtterance& utterance : passage.utterances) {
      speakers.push_back(numbers.try_emplace(utterance.speaker, numbers.size()).first->second);
    }
  }
  return speakers;
}

class AttendingUnits final : public SpeakerUnits {
 public:
  // With `speakers` above 0, the states get one-hot speakers of that width appended.
  AttendingUnits(Parameters& parameters, std::int64_t width,
                 std::initializer_list<Audience> audiences, std::int64_t speakers)
      : width_(width), speakers_(speakers) {
    for (const Audience audience : audiences) {
      units_.emplace_back(parameters, audience, width + speakers, width);
    }
  }

  std::int64_t output_width() const override { return width_ * std::ssize(units_); }

  Tensor operator()(const Tensor& states, std::span<const Passage> passages) const override {
    Tensor inputs = states;
    if (speakers_ > 0) {
      const Tensor speakers = index_tensor(renumber_speakers(passages), states.device());
      inputs = at::cat({states, at::one_hot(speakers, speakers_).to(at::kFloat)}, 1);
    }
    std::vector<Tensor> outputs;
    outputs.reserve(units_.size());
    for (const Unit& unit : units_) {
      outputs.push_back(unit(inputs, passages));
    }
    return at::cat(outputs, 1);
  }

 private:
  std::int64_t width_;
  std::int64_t speakers_;
  std::vector<Unit> units_;
};

}  // namespace

std::unique_ptr<SpeakerUnits> SpeakerUnits::make(Parameters& parameters,
                                                 const ModelOptions& options) {
  const std::int64_t width = options.encoder.width;
  const auto attending = [&](std::initializer_list<Audience> audiences, std::int64_t speakers) {
    return std::make_unique<AttendingUnits>(parameters, width, audiences, speakers);
  };
  switch (options.settings.choice<SpeakerUnitsKind>("speaker_units")) {
    case SpeakerUnitsKind::aware:
      return attending({Audience::others, Audience::own}, 0);
    case SpeakerUnitsKind::n_unit:
      return attending({Audience::all}, 0);
    case SpeakerUnitsKind::s_unit:
      return attending({Audience::all}, options.settings.integer("max_window") + 1);
    case SpeakerUnitsKind::gcn:
      break;
  }
  return std::make_unique<SpeakerGraph>(parameters, width);
}

}  // namespace emosweep
