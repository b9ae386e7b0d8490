#include "models/topk/speaker_graph.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace emosweep {
namespace {

// What a neighbour is to a node.
enum Relation : int { none = -1, itself, own_earlier, own_later, other_earlier, other_later };
constexpr int relations = 5;

Relation relate(const Passage& passage, int node, int neighbour) {
  if (neighbour > passage.history()) {
    return none;
  }
  if (neighbour == node) {
    return itself;
  }
  if (passage.utterances[neighbour].speaker == passage.utterances[node].speaker) {
    return neighbour < node ? own_earlier : own_later;
  }
  return neighbour < node ? other_earlier : other_later;
}

// The graphs side by side, each with as many places as the largest has nodes. A spare place repeats
// its graph's last node, and is nobody's neighbour. Only real nodes go through the layers.
struct Layout {
  Tensor rows;       // [graphs, places]: the node in each place
  Tensor places;     // [nodes]: the first place of each node
  Tensor relations;  // [graphs, places, places]
};

Layout lay_out(std::span<const Passage> passages, at::Device device) {
  const int size = std::ranges::max(passages, {}, &Passage::history).history() + 1;
  std::vector<int> rows;
  std::vector<int> places;
  std::vector<int> related;
  for (const Passage& passage : passages) {
    for (int place = 0; place < size; ++place) {
      if (place <= passage.history()) {
        places.push_back(rows.size());
      }
      rows.push_back(places.size() - 1);
      for (int neighbour = 0; neighbour < size; ++neighbour) {
        related.push_back(relate(passage, std::min(place, passage.history()), neighbour));
      }
    }
  }
  return {index_tensor(rows, device).view({-1, size}), index_tensor(places, device),
          index_tensor(related, device).view({-1, size, size})};
}

}  // namespace

SpeakerGraph::SpeakerGraph(Parameters& parameters, std::int64_t width)
    : layers_{Linear::make(parameters, "units.graph.0", relations * width, width),
              Linear::make(parameters, "units.graph.1", relations * width, width)},
      output_(Linear::make(parameters, "units.graph.output", width, width)) {}

Tensor SpeakerGraph::operator()(const Tensor& states, std::span<const Passage> passages) const {
  const Layout layout = lay_out(passages, states.device());
  const auto spread = [&](const Tensor& nodes) { return at::embedding(nodes, layout.rows); };
  const std::int64_t width = states.size(1);

  const Tensor g = spread(states);
  const Tensor weights = (g.bmm(g.mT()) / std::sqrt(width))
                             .masked_fill(layout.relations == static_cast<int>(none),
                                          -std::numeric_limits<float>::infinity())
                             .softmax(2);
  const Tensor each_relation = at::arange(relations, layout.relations.options()).unsqueeze(1);
  // [graphs, places × relations, places]
  const Tensor edges =
      (weights.unsqueeze(2) * (layout.relations.unsqueeze(2) == each_relation)).flatten(1, 2);

  Tensor nodes = states;
  for (const Linear& layer : layers_) {
    const Tensor brought = edges.bmm(spread(nodes)).view({-1, relations * width});
    nodes = layer(brought.index_select(0, layout.places), Precision::fp32).relu();
  }
  return output_(spread(nodes).amax(1), Precision::fp32);
}

}  // namespace emosweep
