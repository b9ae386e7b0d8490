#include "models/layers/stock_attention.h"

#include <limits>

namespace emosweep {
namespace {

// Between rows, and [sequences, longest] places, of which those past a sequence's end are padding.
struct Places {
  Places(const AttentionPattern& pattern, at::Device device) {
    const Tensor lengths = index_tensor(pattern.lengths, device).unsqueeze(1);
    const Tensor turns = at::arange(pattern.longest, device);
    is_real = turns < lengths;
    rows = (lengths.cumsum(0) - lengths + turns) * is_real;
  }

  Tensor spread(const Tensor& by_row) const { return by_row.index({rows}); }
  Tensor gather(const Tensor& by_place) const { return by_place.index({is_real}); }

  Tensor is_real;
  Tensor rows;
};

// [sequences, 1, t, j]
Tensor link_table(const AttentionPattern& pattern, const Places& places) {
  const auto number = [](Link link) { return static_cast<int>(link); };
  const Tensor speakers = places.spread(pattern.speakers);
  Tensor links = at::where(speakers.unsqueeze(2) == speakers.unsqueeze(1),
                           number(pattern.links.same_speaker), number(pattern.links.other_speaker));
  links.diagonal(0, 1, 2).fill_(number(pattern.links.itself));
  const Tensor is_seen = places.is_real.unsqueeze(1).expand_as(links);
  return at::where(pattern.links.causal ? is_seen.tril() : is_seen, links, number(Link::hidden))
      .unsqueeze(1);
}

}  // namespace

Tensor attend_with_stock_ops(const Tensor& projected, const AttentionPattern& pattern,
                             const AttentionOptions& options) {
  const Places places(pattern, projected.device());
  const Tensor links = link_table(pattern, places);
  const auto is = [&](Link link) { return links == static_cast<int>(link); };
  // Each [sequences, heads, longest, head width].
  const auto parts =
      places.spread(projected).unflatten(3, {options.heads, -1}).permute({2, 0, 3, 1, 4}).unbind();
  const int queries = static_cast<int>(parts.size()) - 2;

  Tensor scores = at::zeros_like(links, at::kFloat);
  for (int query = 0; query < queries; ++query) {
    Tensor products = parts[query].matmul(parts[queries].mT());
    if (options.bias.defined()) {
      products = products + options.bias.select(1, query);
    }
    scores = at::where(is(static_cast<Link>(query)), options.scale * products, scores);
  }
  const Tensor kept = places
                          .spread(options.dropout(projected.new_ones(
                              {projected.size(0), std::int64_t{pattern.longest} * options.heads})))
                          .unflatten(2, {-1, options.heads})
                          .permute({0, 3, 1, 2});
  const Tensor weights = scores.masked_fill(is(Link::hidden), std::numeric_limits<float>::lowest())
                             .softmax(3)
                             .masked_fill(is(Link::hidden), 0);
  return places.gather((weights * kept).matmul(parts.back()).transpose(1, 2).flatten(2));
}

}  // namespace emosweep
