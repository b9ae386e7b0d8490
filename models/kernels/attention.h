#pragma once

#include <cstdint>

#include "models/kernels/dropout.h"
#include "models/kernels/lanes.h"

// Attention within packed sequences. A kernel's row is one head of one position.

namespace emosweep::kernels {

// What position t makes of position j.
enum class Link : std::int8_t {
  first_query,
  second_query,
  zero_score,  // Takes part in the softmax, at score 0.
  hidden,
};

// The rows that a row looks at, and where its links start in the list of all pairs.
struct Window {
  std::int64_t begin;
  std::int64_t end;
  std::int64_t sequence_end;
  std::int64_t first_pair;
};

struct AttentionProblem {
  int heads;
  int head_width;
  int queries;
  float scale;
  Mask mask;
  const Window* windows;   // [rows]
  const Link* links;       // [pairs]
  const float* projected;  // [rows, queries + 2, heads, head_width]: queries, key, value
  float* weights;          // [heads, pairs], after the softmax and before dropout
  std::int64_t pairs;

  EMOSWEEP_KERNEL std::int64_t part(std::int64_t row, int index, int head) const {
    return ((row * (queries + 2) + index) * heads + head) * head_width;
  }
  EMOSWEEP_KERNEL std::int64_t key(std::int64_t row, int head) const {
    return part(row, queries, head);
  }
  EMOSWEEP_KERNEL std::int64_t value(std::int64_t row, int head) const {
    return part(row, queries + 1, head);
  }
  EMOSWEEP_KERNEL std::int64_t query(std::int64_t row, Link link, int head) const {
    return part(row, static_cast<int>(link), head);
  }
  EMOSWEEP_KERNEL static bool is_scored(Link link) { return link <= Link::second_query; }

  EMOSWEEP_KERNEL float dot(Lanes auto lanes, const float* a, const float* b) const {
    return lanes.sum(head_width, [=](int i) { return a[i] * b[i]; });
  }
  EMOSWEEP_KERNEL void add_scaled(Lanes auto lanes, float* to, float by, const float* from) const {
    lanes.each(head_width, [=](int i) { to[i] += by * from[i]; });
  }
  EMOSWEEP_KERNEL void clear(Lanes auto lanes, float* to) const {
    lanes.each(head_width, [=](int i) { to[i] = 0; });
  }
};

struct Attend : AttentionProblem {
  const float* bias;  // [heads, pairs] or null; scaled with the product
  float* output;      // [rows, heads, head_width]

  EMOSWEEP_KERNEL void operator()(std::int64_t index, Lanes auto lanes) const {
    const std::int64_t t = index / heads;
    const int head = index % heads;
    const Window window = windows[t];
    const int count = window.end - window.begin;
    const std::int64_t first = head * pairs + window.first_pair;
    float* weight = weights + first;

    float highest = -INFINITY;
    for (int j = 0; j < count; ++j) {
      const Link link = links[window.first_pair + j];
      float score = link == Link::hidden ? -INFINITY : 0;
      if (is_scored(link)) {
        score =
            dot(lanes, projected + query(t, link, head), projected + key(window.begin + j, head));
        score = scale * (bias != nullptr ? score + bias[first + j] : score);
      }
      highest = score > highest ? score : highest;
      lanes.once([=] { weight[j] = score; });
    }
    lanes.each(count, [=](int j) { weight[j] = expf(weight[j] - highest); });
    const float total = lanes.sum(count, [=](int j) { return weight[j]; });
    lanes.each(count, [=](int j) { weight[j] /= total; });

    const RowMask keep = mask.of(t);
    float* out = output + index * head_width;
    clear(lanes, out);
    for (int j = 0; j < count; ++j) {
      add_scaled(lanes, out, weight[j] * keep(j * heads + head),
                 projected + value(window.begin + j, head));
    }
  }
};

struct AttentionBackward : AttentionProblem {
  const float* d_output;
  float* d_bias;  // Also the gradient of each query-key product.
  float* d_projected;
};

struct AttendBackToQueries : AttentionBackward {
  EMOSWEEP_KERNEL void operator()(std::int64_t index, Lanes auto lanes) const {
    const std::int64_t t = index / heads;
    const int head = index % heads;
    const Window window = windows[t];
    const int count = window.end - window.begin;
    const Link* link = links + window.first_pair;
    const float* weight = weights + head * pairs + window.first_pair;
    float* d_score = d_bias + head * pairs + window.first_pair;

    const RowMask keep = mask.of(t);
    for (int j = 0; j < count; ++j) {
      const float d_weight =
          keep(j * heads + head) *
          dot(lanes, d_output + index * head_width, projected + value(window.begin + j, head));
      lanes.once([=] { d_score[j] = d_weight; });
    }
    const float mean = lanes.sum(count, [=](int j) { return weight[j] * d_score[j]; });
    lanes.each(count, [&](int j) {
      d_score[j] = is_scored(link[j]) ? scale * weight[j] * (d_score[j] - mean) : 0;
    });

    for (int q = 0; q < queries; ++q) {
      clear(lanes, d_projected + part(t, q, head));
    }
    for (int j = 0; j < count; ++j) {
      if (is_scored(link[j])) {
        add_scaled(lanes, d_projected + query(t, link[j], head), d_score[j],
                   projected + key(window.begin + j, head));
      }
    }
  }
};

// Runs after AttendBackToQueries. Each key gathers from those who saw it, so no sum is shared
// between rows.
struct AttendBackToKeys : AttentionBackward {
  EMOSWEEP_KERNEL void operator()(std::int64_t index, Lanes auto lanes) const {
    const std::int64_t j = index / heads;
    const int head = index % heads;
    const Window own = windows[j];
    const int turn = j - own.begin;
    clear(lanes, d_projected + key(j, head));
    clear(lanes, d_projected + value(j, head));
    for (std::int64_t t = own.begin; t < own.sequence_end; ++t) {
      if (j >= windows[t].end) {
        continue;
      }
      const std::int64_t pair = windows[t].first_pair + turn;
      add_scaled(lanes, d_projected + value(j, head),
                 weights[head * pairs + pair] * mask.of(t)(turn * heads + head),
                 d_output + (t * heads + head) * head_width);
      if (is_scored(links[pair])) {
        add_scaled(lanes, d_projected + key(j, head), d_bias[head * pairs + pair],
                   projected + query(t, links[pair], head));
      }
    }
  }
};

}  // namespace emosweep::kernels
