#include "models/layers/attention.h"

#include <utility>

namespace emosweep {

AttentionPattern AttentionPattern::make(std::span<const int> lengths, bool causal,
                                        at::Device device,
                                        const std::function<Link(int, int, int)>& link) {
  std::vector<kernels::Window> windows;
  std::vector<Link> links;
  for (int sequence = 0; sequence < std::ssize(lengths); ++sequence) {
    const std::int64_t begin = std::ssize(windows);
    const int length = lengths[sequence];
    for (int t = 0; t < length; ++t) {
      const int seen = causal ? t + 1 : length;
      windows.push_back({begin, begin + seen, begin + length, std::ssize(links)});
      for (int j = 0; j < seen; ++j) {
        links.push_back(link(sequence, t, j));
      }
    }
  }
  return {{std::move(windows), device}, {std::move(links), device}};
}

Tensor attend(const Tensor& projected, const Tensor& bias, const AttentionPattern& pattern,
              const AttentionOptions& options) {
  const std::int64_t rows = projected.size(0);
  const int width = projected.size(1) / (options.queries + 2);
  const Tensor weights = at::empty({options.heads, pattern.links.size()}, projected.options());
  const Tensor output = at::empty({rows, width}, projected.options());
  const kernels::AttentionProblem problem{.heads = options.heads,
                                          .head_width = width / options.heads,
                                          .queries = options.queries,
                                          .scale = options.scale,
                                          .mask = options.dropout.mask(),
                                          .windows = pattern.windows.data(),
                                          .links = pattern.links.data(),
                                          .projected = floats(projected),
                                          .weights = floats(weights),
                                          .pairs = pattern.links.size()};
  launch(projected.device(), rows * options.heads,
         kernels::Attend{problem, bias.defined() ? floats(bias) : nullptr, floats(output)});

  const auto inputs = bias.defined() ? std::vector{projected, bias} : std::vector{projected};
  // `pattern` is captured to keep alive what `problem` points to.
  return with_backward(output, inputs,
                       [problem, projected, weights, pattern, options,
                        count = inputs.size()](const Tensor& d_output) {
                         std::vector gradients{at::empty_like(projected), at::empty_like(weights)};
                         const kernels::AttentionBackward backward{
                             problem, floats(d_output), floats(gradients[1]), floats(gradients[0])};
                         const std::int64_t parts = projected.size(0) * options.heads;
                         launch(projected.device(), parts, kernels::AttendBackToQueries{backward});
                         launch(projected.device(), parts, kernels::AttendBackToKeys{backward});
                         gradients.resize(count);
                         return gradients;
                       });
}

}  // namespace emosweep
