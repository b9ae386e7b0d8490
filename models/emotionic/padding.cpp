#include "models/emotionic/padding.h"

#include <algorithm>
#include <bit>

namespace emosweep {
namespace {

int next_in_series(std::size_t count) {
  return round_up(count, std::max<int>(8, std::bit_floor(count) / 4));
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
  const int rows = next_in_series(batch.features.size(0));
  const std::size_t longest = std::ranges::max(batch.speakers, {}, std::ranges::size).size();
  FixedBatch fixed{pad_rows(batch, rows),
                   {next_in_series(longest), next_in_series(batch.speakers.size())}};
  fixed.batch.speakers.resize(rows);
  return fixed;
}

}  // namespace emosweep
