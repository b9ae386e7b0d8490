#include "models/layers/transformer.h"

#include <utility>

namespace emosweep {
namespace {

// One forward pass of a Closing, and what its backward needs.
class ClosingPass {
 public:
  // `inner` is an operand.
  ClosingPass(Closing closing, Tensor inner, Dropout dropout)
      : closing_(std::move(closing)),
        inner_(std::move(inner)),
        dropout_(std::move(dropout)),
        standard_(closing_.linear.forward(inner_)),
        scales_(standard_.new_empty({standard_.size(0)})) {}

  Tensor forward(const Tensor& residual) const {
    Tensor y = at::empty_like(standard_);
    launch(y.device(), y.size(0),
           kernels::AddAndNormalise{problem(), floats(residual), floats(closing_.norm.bias),
                                    static_cast<float>(closing_.norm.epsilon), floats(y)});
    return y;
  }

  std::vector<Tensor> parameters() const {
    return {closing_.linear.weight, closing_.linear.bias, closing_.norm.weight, closing_.norm.bias};
  }

  struct Gradients {
    Tensor inner;
    Tensor residual;
    std::vector<Tensor> parameters;
  };

  Gradients backward(const Tensor& d_y) const {
    const Tensor d_residual = at::empty_like(d_y);
    const Tensor d_branch = at::empty_like(d_y, inner_.dtype());
    launch(d_y.device(), d_y.size(0),
           kernels::AddAndNormaliseBackward{problem(), floats(d_y), floats(d_residual),
                                            operand(d_branch)});
    const Tensor d_norm_weight = standard_.sum(0);
    const Tensor d_norm_bias = d_y.sum(0);
    const Linear::Gradients d = closing_.linear.backward(inner_, d_branch);
    return {d.x, d_residual, {d.weight, d.bias, d_norm_weight, d_norm_bias}};
  }

 private:
  kernels::NormProblem problem() const {
    return {dropout_.mask(), static_cast<int>(standard_.size(1)), floats(closing_.norm.weight),
            floats(standard_), floats(scales_)};
  }

  Closing closing_;
  Tensor inner_;
  Dropout dropout_;
  Tensor standard_;
  Tensor scales_;
};

Tensor close_with_stock_ops(const Closing& closing, const Tensor& inner, const Tensor& residual,
                            const Dropout& dropout, Precision precision) {
  return closing.norm(dropout(closing.linear(inner, precision)) + residual);
}

Tensor keep_rows(const Tensor& all, const Tensor& wanted) {
  return wanted.defined() ? all.index_select(0, wanted) : all;
}

Tensor keep_rows_backward(const Tensor& d_kept, const Tensor& wanted, std::int64_t rows) {
  return wanted.defined() ? d_kept.new_zeros({rows, d_kept.size(1)}).index_add_(0, wanted, d_kept)
                          : d_kept;
}

// From [projections, rows, columns] to [rows, parts, width], and back to one projection's.
Tensor as_parts(const Tensor& outputs, std::int64_t width) {
  return outputs.transpose(0, 1).view({outputs.size(1), -1, width});
}

Tensor of_projection(const Tensor& parts, std::size_t index, std::size_t projections) {
  return parts.chunk(projections, 1).at(index).flatten(1);
}

}  // namespace

Tensor SelfAttention::operator()(const Tensor& x, const AttentionPattern& pattern,
                                 const AttentionOptions& options, const Dropout& closing_dropout,
                                 Precision precision, const Tensor& wanted) const {
  if (StockOps::are_on()) {
    std::vector<Tensor> outputs;
    outputs.reserve(projections.size());
    for (const Linear& projection : projections) {
      outputs.push_back(projection(x, precision));
    }
    const Tensor attended = attend(as_parts(at::stack(outputs), x.size(1)), pattern, options);
    return close_with_stock_ops(closing, keep_rows(attended, wanted), keep_rows(x, wanted),
                                closing_dropout, precision);
  }

  const Tensor rounded = x.detach().to(operand_type(precision));
  const Tensor outputs =
      x.new_empty({std::ssize(projections), x.size(0), projections.front().weight.size(0)});
  for (int index = 0; const Linear& projection : projections) {
    projection.forward_into(outputs[index++], rounded);
  }
  const AttentionPass attention(as_parts(outputs, x.size(1)), pattern, options,
                                rounded.scalar_type());
  const ClosingPass end(closing, keep_rows(attention.forward(), wanted), closing_dropout);

  std::vector<Tensor> inputs = end.parameters();
  for (const Linear& projection : projections) {
    inputs.insert(inputs.end(), {projection.weight, projection.bias});
  }
  inputs.insert(inputs.end(), {options.bias, x});
  const auto backward = [=, layers = projections,
                         wants_d_x = x.requires_grad()](const Tensor& d_y) {
    auto [d_attended, d_residual, gradients] = end.backward(d_y);
    const Tensor d_x = keep_rows_backward(d_residual, wanted, rounded.size(0));
    const auto [d_parts, d_bias] =
        attention.backward(keep_rows_backward(d_attended, wanted, rounded.size(0)));
    for (std::size_t index = 0; index < layers.size(); ++index) {
      const Linear::Gradients d =
          layers[index].backward(rounded, of_projection(d_parts, index, layers.size()), wants_d_x);
      gradients.insert(gradients.end(), {d.weight, d.bias});
      if (wants_d_x) {
        d_x.add_(d.x);
      }
    }
    gradients.insert(gradients.end(), {d_bias, d_x});
    return gradients;
  };
  return with_backward(end.forward(keep_rows(x.detach(), wanted)), inputs, backward);
}

Tensor FeedForward::operator()(const Tensor& x, const Dropout& inner_dropout,
                               const Dropout& closing_dropout, Precision precision) const {
  if (StockOps::are_on()) {
    const Tensor expanded = expand(x, precision);
    const Tensor inner =
        activation == kernels::Activation::relu ? expanded.relu() : at::gelu(expanded);
    return close_with_stock_ops(closing, inner_dropout(inner), x, closing_dropout, precision);
  }

  const Tensor rounded = x.detach().to(operand_type(precision));
  const Tensor expanded = expand.forward(rounded);
  const auto problem = [=, kind = activation](const Tensor& output) {
    return kernels::ActivationProblem{{},
                                      kind,
                                      inner_dropout.mask(),
                                      static_cast<int>(expanded.size(1)),
                                      floats(expanded),
                                      operand(output)};
  };
  const Tensor inner = at::empty_like(expanded, rounded.dtype());
  launch(x.device(), x.size(0), kernels::Activate{problem(inner)});
  const ClosingPass end(closing, inner, closing_dropout);

  std::vector<Tensor> inputs = end.parameters();
  inputs.insert(inputs.end(), {expand.weight, expand.bias, x});
  return with_backward(end.forward(x), inputs, [=, layer = expand](const Tensor& d_y) {
    auto [d_inner, d_residual, gradients] = end.backward(d_y);
    // In the place of `inner`, which has just had its last use.
    launch(d_y.device(), d_y.size(0), kernels::ActivateBackward{problem(inner), floats(d_inner)});
    const Linear::Gradients d = layer.backward(rounded, inner);
    gradients.insert(gradients.end(), {d.weight, d.bias, d_residual.add_(d.x)});
    return gradients;
  });
}

}  // namespace emosweep
