#include "models/layers/attention.h"

#include <algorithm>
#include <utility>

#include "models/layers/stock_attention.h"

namespace emosweep {

AttentionPattern::AttentionPattern(std::vector<int> sequence_lengths, std::vector<int> by_row,
                                   Links rule, at::Device device, int room)
    : lengths(std::move(sequence_lengths)),
      links(rule),
      longest(kernels::pad_for_attention(std::max(room, std::ranges::max(lengths)))) {
  std::vector<kernels::Span> of_rows;
  for (const int length : lengths) {
    const int begin = static_cast<int>(of_rows.size());
    of_rows.insert(of_rows.end(), length, {begin, begin + length});
  }
  by_row.resize(of_rows.size() + kernels::attention_padding);
  speakers = index_tensor(by_row, device);
  spans = {std::move(of_rows), device};
}

Tensor attend(const Tensor& projected, const AttentionPattern& pattern,
              const AttentionOptions& options) {
  if (StockOps::are_on()) {
    return attend_with_stock_ops(projected, pattern, options);
  }
  const AttentionPass pass(projected.detach(), pattern, options, at::kFloat);
  return with_backward(pass.forward(), {projected, options.bias}, [pass](const Tensor& d_output) {
    const auto [d_projected, d_bias] = pass.backward(d_output);
    return std::vector{d_projected, d_bias};
  });
}

AttentionPass::AttentionPass(Tensor projected, AttentionPattern pattern, AttentionOptions options,
                             at::ScalarType type)
    : projected_(std::move(projected)),
      pattern_(std::move(pattern)),
      options_(std::move(options)),
      type_(type),
      weights_(projected_.new_empty({options_.heads, projected_.size(0), pattern_.longest})) {}

Tensor AttentionPass::forward() const {
  Tensor output = projected_.new_empty({projected_.size(0), projected_.size(2)}, type_);
  const float* bias = options_.bias.defined() ? floats(options_.bias) : nullptr;
  run(output.size(0), kernels::Attend{problem(), bias, operand(output)});
  return output;
}

AttentionPass::Gradients AttentionPass::backward(const Tensor& d_output) const {
  const Tensor d_products = at::empty_like(weights_);
  Gradients d{projected_.new_empty_strided(projected_.sizes(), projected_.strides(), type_)};
  const kernels::AttentionBackward pass{problem(), floats(d_output), floats(d_products),
                                        operand(d.projected)};
  run(pass.rows, kernels::AttendBackToQueries{pass});
  run(pass.rows, kernels::AttendBackToKeys{pass});
  if (options_.bias.defined()) {
    d.bias = at::zeros_like(options_.bias);
    run(pass.longest, kernels::AttendBackToBias{pass, floats(d.bias)});
  }
  return d;
}

kernels::AttentionProblem AttentionPass::problem() const {
  return {.rows = pattern_.spans.size(),
          .longest = pattern_.longest,
          .heads = options_.heads,
          .head_width = static_cast<int>(projected_.size(2)) / options_.heads,
          .queries = static_cast<int>(projected_.size(1)) - 2,
          .scale = options_.scale,
          .mask = options_.dropout.mask(),
          .links = pattern_.links,
          .spans = pattern_.spans.data(),
          .speakers = pattern_.speakers.const_data_ptr<int>(),
          .projected = projected_.const_data_ptr<float>(),
          .row_stride = projected_.stride(0),
          .part_stride = projected_.stride(1),
          .weights = floats(weights_)};
}

void AttentionPass::run(std::int64_t for_a_head, const kernels::Kernel& kernel) const {
  launch(projected_.device(), options_.heads * for_a_head, kernel);
}

}  // namespace emosweep
