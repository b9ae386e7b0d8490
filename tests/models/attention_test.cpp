#include "models/layers/attention.h"

#include "tests/models/fixtures.h"

namespace emosweep {
namespace {

using AttentionTest = OnDevice;
RUN_ON_EVERY_DEVICE(AttentionTest);

// Real heads and sequences are far larger than those of the models' tests, and take other loops.
TEST_P(AttentionTest, MatchesItsPlainTwinAtAnyWidthLengthAndLinks) {
  Random random(8);
  for (const int head_width : {1, 20, 32, 64, 96, 100, 128}) {
    for (int trial = 0; trial < 6; ++trial) {
      SCOPED_TRACE(fmt::format("trial {} at width {}", trial, head_width));
      const int heads = 1 + random.below(3);
      const int queries = 1 + random.below(2);
      const auto any_link = [&] {
        return std::array{Link::hidden, Link::zero_score, Link::first_query, Link::first_query,
                          Link::second_query}
            .at(random.below(3 + queries));
      };
      const std::vector<int> lengths{1 + random.below(70), 1, 16, 0, 1 + random.below(20)};
      std::vector<int> speakers(std::reduce(lengths.begin(), lengths.end()));
      std::ranges::generate(speakers, [&] { return random.below(3); });
      const Links links{any_link(), any_link(), any_link(), random.below(2) == 0};
      const AttentionPattern pattern(lengths, speakers, links, device());
      const std::int64_t rows = std::ssize(speakers);
      const std::int64_t width = std::int64_t{heads} * head_width;
      const Tensor projected = random_tensor(random, {rows, queries + 2, width});
      const Tensor bias = random_tensor(random, {heads, queries, pattern.longest, pattern.longest});
      const Tensor d_output = random_tensor(random, {rows, width}).to(device());
      const Dropout dropout{0.25F, 3,
                            at::arange(rows, at::TensorOptions(device()).dtype(at::kInt))};

      const auto pass = [&](bool is_stock) {
        const StockOps stock(is_stock);
        const Tensor x = projected.to(device()).detach().requires_grad_();
        const Tensor b = bias.to(device()).detach().requires_grad_();
        const Tensor output = attend(x, pattern, {heads, 0.5F, dropout, b});
        output.backward(d_output);
        return std::array{output, x.grad(), b.grad()};
      };
      const auto own = pass(false);
      const auto plain = pass(true);
      for (std::size_t i = 0; i < own.size(); ++i) {
        EXPECT_TRUE(is_close(own.at(i), plain.at(i), 1e-4)) << i;
      }
    }
  }
}

}  // namespace
}  // namespace emosweep
