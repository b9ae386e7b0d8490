#pragma once

#include <cstdint>

#include "models/kernels/dropout.h"
#include "models/kernels/lanes.h"

// Attention within packed sequences. A kernel's rows are every position under the first head, then
// under the second, and so on, so that neighbours read the same keys.

namespace emosweep::kernels {

// What position t makes of position j.
enum class Link : int {
  first_query,
  second_query,
  zero_score,  // Takes part in the softmax, at score 0.
  hidden,
};

// The link to j, by who says it.
struct Links {
  Link itself = Link::first_query;
  Link same_speaker = Link::first_query;
  Link other_speaker = Link::first_query;
  bool causal = false;  // Later positions are hidden.
};

// The rows of a position's sequence.
struct Span {
  int begin;
  int end;
};

// Lists of what a position sees are padded with hidden entries to a multiple of this, since a
// loop's scalar remainder would take longer than all the rest of it.
inline constexpr int attention_padding = 16;

constexpr int pad_for_attention(int count) {
  return (count + attention_padding - 1) / attention_padding * attention_padding;
}

struct AttentionProblem {
  int rows;
  int longest;  // Padded.
  int heads;
  int head_width;
  int queries;
  float scale;
  Mask mask;
  Links links;
  const Span* spans;       // [rows]
  const int* speakers;     // [rows + attention_padding]
  const float* projected;  // [rows, queries + 2, heads × head_width]: queries, key, value
  std::int64_t row_stride;
  std::int64_t part_stride;
  // [heads, rows, longest]: after the softmax, and negated where dropout takes them.
  float* weights;

  // One head of one position.
  struct Looker {
    int head;
    int row;
    int begin;
    int turn;
    int seen;
    int speaker;
    const int* speakers;  // Of its sequence.
    Links links;

    EMOSWEEP_KERNEL Link link(int j) const {
      const Link by_speaker = speakers[j] == speaker ? links.same_speaker : links.other_speaker;
      return j >= seen ? Link::hidden : j == turn ? links.itself : by_speaker;
    }
  };

  EMOSWEEP_KERNEL Looker looker(int head, int row) const {
    const auto [begin, end] = spans[row];
    const int seen = (links.causal ? row + 1 : end) - begin;
    return {head, row, begin, row - begin, seen, speakers[row], speakers + begin, links};
  }

  EMOSWEEP_KERNEL static bool is_scored(Link link) { return link <= Link::second_query; }
  // A pair that is not scored borrows the first.
  EMOSWEEP_KERNEL static int query_of(Link link) { return link == Link::second_query ? 1 : 0; }
  EMOSWEEP_KERNEL int key() const { return queries; }
  EMOSWEEP_KERNEL int value() const { return queries + 1; }

  EMOSWEEP_KERNEL std::int64_t place(int row, int part, int head) const {
    return row * row_stride + part * part_stride + std::int64_t{head} * head_width;
  }
  EMOSWEEP_KERNEL std::int64_t output_place(int row, int head) const {
    return (std::int64_t{row} * heads + head) * head_width;
  }
  EMOSWEEP_KERNEL std::int64_t first_pair(int row, int head) const {
    return (std::int64_t{head} * rows + row) * longest;
  }
  // In a table of [heads, queries, longest, longest].
  EMOSWEEP_KERNEL std::int64_t first_bias(int head, int query, int turn) const {
    return ((std::int64_t{head} * queries + query) * longest + turn) * longest;
  }

  // From j to that part of the sequence's position j.
  EMOSWEEP_KERNEL auto vectors(const Looker& at, int part) const {
    const float* first = projected + place(at.begin, part, at.head);
    return [first, stride = row_stride](int j) { return first + j * stride; };
  }
  // A head's vectors lie too far apart for a processor to see which come next.
  EMOSWEEP_KERNEL void look_ahead(const Looker& at, Lanes auto lanes) const {
    constexpr int ahead = 24;
    for (int part = 0; part <= value() && at.row + ahead < rows; ++part) {
      lanes.prefetch(projected + place(at.row + ahead, part, at.head), head_width);
    }
  }
  EMOSWEEP_KERNEL float after_dropout(float weight) const {
    return (weight + fabsf(weight)) * (0.5F / (1 - mask.rate));
  }
};

// A position that sees nothing gets zeros.
struct Attend : AttentionProblem {
  const float* bias;  // By turns, as in `first_bias`, or null; scaled with the product
  Operand output;     // [rows, heads, head_width]

  EMOSWEEP_KERNEL void operator()(std::int64_t index, Lanes auto lanes) const {
    const Looker at = looker(index / rows, index % rows);
    float* weight = weights + first_pair(at.row, at.head);
    look_ahead(at, lanes);
    score(at, weight, lanes);

    constexpr float least = 1e-30F;
    const int count = pad_for_attention(at.seen);
    const RowMask keep = mask.of(at.row);
    const float highest = fmaxf(lanes.max(count, [=](int j) { return weight[j]; }), -1 / least);
    lanes.each(count, [=](int j) { weight[j] = exponential(weight[j] - highest); });
    const float share = 1 / (lanes.sum(count, [=](int j) { return weight[j]; }) + least);
    lanes.each(count,
               [&](int j) { weight[j] *= keep.keeps(j * heads + at.head) ? share : -share; });

    output.from(output_place(at.row, at.head), [&](auto* out) {
      lanes.blend(
          at.seen, head_width, [&](int j) { return after_dropout(weight[j]); },
          vectors(at, value()), out);
    });
  }

  // Vector forms of expf go one by one through arguments that are this low.
  EMOSWEEP_KERNEL static float exponential(float x) {
    constexpr float lowest = -80;
    return expf(x < lowest ? lowest : x) * (x < lowest ? 0.0F : 1.0F);
  }

  EMOSWEEP_KERNEL void score(const Looker& at, float* scores, Lanes auto lanes) const {
    const float* first_query = projected + place(at.row, 0, at.head);
    const auto query = [&](int j) {
      return queries == 1 ? first_query : first_query + query_of(at.link(j)) * part_stride;
    };
    lanes.dots(at.seen, head_width, query, vectors(at, key()), scores);

    const int count = pad_for_attention(at.seen);
    if (bias != nullptr) {
      const float* first = bias + first_bias(at.head, 0, at.turn);
      const float* last = bias + first_bias(at.head, queries - 1, at.turn);
      lanes.each(count, [=](int j) {
        const float of_first = first[j];
        const float of_last = last[j];
        scores[j] += query_of(at.link(j)) == 0 ? of_first : of_last;
      });
    }
    lanes.each(count, [=, scale = scale](int j) {
      const Link link = at.link(j);
      const float scaled = scale * scores[j];
      scores[j] = is_scored(link) ? scaled : link == Link::hidden ? -INFINITY : 0;
    });
  }
};

struct AttentionBackward : AttentionProblem {
  const float* d_output;
  float* d_products;    // Of each query-key product; shaped as `weights`.
  Operand d_projected;  // With the strides of `projected`.
};

struct AttendBackToQueries : AttentionBackward {
  EMOSWEEP_KERNEL void operator()(std::int64_t index, Lanes auto lanes) const {
    const Looker at = looker(index / rows, index % rows);
    const int count = pad_for_attention(at.seen);
    const float* weight = weights + first_pair(at.row, at.head);
    const float* d_out = d_output + output_place(at.row, at.head);
    float* d = d_products + first_pair(at.row, at.head);

    look_ahead(at, lanes);
    lanes.dots(at.seen, head_width, [=](int) { return d_out; }, vectors(at, value()), d);
    lanes.each(count, [&](int j) {
      const float weighted = d[j] * after_dropout(weight[j]);
      d[j] = j < at.seen ? weighted : 0;
    });
    const float total = lanes.sum(count, [=](int j) { return d[j]; });
    lanes.each(count, [=, scale = scale](int j) {
      d[j] = (d[j] - fabsf(weight[j]) * total) * (is_scored(at.link(j)) ? scale : 0);
    });

    for (int query = 0; query < queries; ++query) {
      const auto share = [&](int j) {
        return queries == 1 || query_of(at.link(j)) == query ? d[j] : 0;
      };
      d_projected.from(place(at.row, query, at.head), [&](auto* out) {
        lanes.blend(at.seen, head_width, share, vectors(at, key()), out);
      });
    }
  }
};

// Runs after AttendBackToQueries. Each key gathers from those who saw it, so no sum is shared
// between rows.
struct AttendBackToKeys : AttentionBackward {
  EMOSWEEP_KERNEL void operator()(std::int64_t index, Lanes auto lanes) const {
    const Looker at = looker(index / rows, index % rows);
    const int first = links.causal ? at.row : at.begin;
    const int count = spans[at.row].end - first;
    const auto pair = [&](int t) { return first_pair(first + t, at.head) + at.turn; };

    const auto weight = [&](int t) { return after_dropout(weights[pair(t)]); };
    const auto d_out = [&](int t) { return d_output + output_place(first + t, at.head); };
    d_projected.from(place(at.row, value(), at.head),
                     [&](auto* out) { lanes.blend(count, head_width, weight, d_out, out); });

    const auto d_product = [&](int t) { return d_products[pair(t)]; };
    const auto query = [&](int t) {
      const int part = queries == 1 ? 0 : query_of(looker(at.head, first + t).link(at.turn));
      return projected + place(first + t, part, at.head);
    };
    d_projected.from(place(at.row, key(), at.head),
                     [&](auto* out) { lanes.blend(count, head_width, d_product, query, out); });
  }
};

// Runs after AttendBackToQueries. Its rows are each head's turns, which gather from all sequences.
struct AttendBackToBias : AttentionBackward {
  float* d_bias;  // Zero on entry.

  EMOSWEEP_KERNEL void operator()(std::int64_t index, Lanes auto lanes) const {
    const int head = index / longest;
    const int turn = index % longest;
    for (int begin = 0; begin < rows; begin = spans[begin].end) {
      if (begin + turn >= spans[begin].end) {
        continue;
      }
      const Looker at = looker(head, begin + turn);
      const float* d = d_products + first_pair(at.row, head);
      for (int query = 0; query < queries; ++query) {
        float* to = d_bias + first_bias(head, query, turn);
        lanes.each(pad_for_attention(at.seen),
                   [=](int j) { to[j] += d[j] * (query_of(at.link(j)) == query ? 1.0F : 0.0F); });
      }
    }
  }
};

}  // namespace emosweep::kernels
