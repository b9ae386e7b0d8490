#include "models/emotionic/padding.h"

#include <algorithm>
#include <bit>

namespace emosweep {
namespace {

int round_up(std::size_t count) {
  const std::size_t step = std::max<std::size_t>(8, std::bit_floor(count) / 4);
  return static_cast<int>((count + step - 1) / step * step);
}

}  // namespace

Batch pad_rows(Batch batch, int rows) {
  const std::int64_t more = rows - batch.features.size(0);
  batch.speakers.insert(batch.speakers.end(), more, {0});
  batch.features = at::constant_pad_nd(batch.features, {0, 0, 0, more});
  batch.labels = at::constant_pad_nd(batch.labels, {0, more}, no_label);
  batch.utterances = at::constant_pad_nd(batch.utterances, {0, more});
  return batch;
}

FixedBatch fix_shape(const Batch& batch) {
  const int rows = round_up(batch.features.size(0));
  const std::size_t longest = std::ranges::max(batch.speakers, {}, std::ranges::size).size();
  FixedBatch fixed{pad_rows(batch, rows), {round_up(longest), round_up(batch.speakers.size())}};
  fixed.batch.speakers.resize(rows);
  return fixed;
}

}  // namespace emosweep
