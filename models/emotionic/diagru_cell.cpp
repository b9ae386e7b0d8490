#include "models/emotionic/diagru_cell.h"

namespace emosweep {
namespace {

// One forward pass, and all that its backward needs. Shapes are as in kernels/diagru.h.
class Recurrence {
 public:
  Recurrence(DiaGruCell cell, const Tensor& x, Timeline timeline, Precision precision)
      : cell_(std::move(cell)),
        timeline_(std::move(timeline)),
        type_(operand_type(precision)),
        rows_(x.size(0)),
        room_(length() > 1 ? timeline_.rooms[1] : 0),
        width_(cell_.candidate.size(0)),
        sources_(cell_.gates.size(0)),
        x_(x.detach().to(type_)),
        gates_(cell_.input.forward(x_)),
        past_(operands({sources_, rows_, width_})),
        kept_(operands({rows_, sources_ * width_})),
        states_(results({rows_, width_})) {}

  Tensor forward() const {
    const StepProduct from_past = step_product(cell_.gates.detach().mT());
    const StepProduct from_kept = step_product(cell_.candidate.detach().t().unsqueeze(0));
    for (int t = 0; t < length(); ++t) {
      run(t, kernels::RecallStates{step(t), operand(from_past.left), operand(past_)});
      multiply(t, from_past);
      run(t, kernels::OpenGates{step(t), floats(from_past.result), operand(from_kept.left),
                                operand(kept_)});
      multiply(t, from_kept);
      run(t, kernels::UpdateStates{step(t), floats(from_kept.result)});
    }
    return states_;
  }

  std::vector<Tensor> backward(const Tensor& d_output, bool wants_d_x) const {
    const Tensor d_gates = run_backward(d_output.clone());
    const auto of_gate = [&](std::int64_t which) {
      return d_gates.narrow(1, which * width_, width_).t();
    };
    using Step = kernels::DiaGruStep;

    // The weights' gradients wait until here, where each is one large product.
    const Tensor d_gate_weights = results({sources_, 2, width_, width_});
    for (int source = 0; source < sources_; ++source) {
      const RightFactor past(past_[source], type_);
      past.multiply_into(d_gate_weights[source][0], of_gate(Step::reset + source));
      past.multiply_into(d_gate_weights[source][1], of_gate(Step::update));
    }
    const Linear::Gradients d = cell_.input.backward(x_, d_gates, wants_d_x);
    return {d.x, d.weight, d.bias, d_gate_weights.flatten(1, 2),
            RightFactor(kept_, type_).multiply(of_gate(Step::candidate))};
  }

 private:
  // Some products that every step but the first takes, side by side.
  struct StepProduct {
    std::vector<RightFactor> factors;
    Tensor left;    // [factors, room, inner]
    Tensor result;  // [factors, room, columns]
  };

  StepProduct step_product(const Tensor& matrices) const {
    StepProduct product{.left = operands({matrices.size(0), room_, matrices.size(1)}),
                        .result = results({matrices.size(0), room_, matrices.size(2)})};
    for (const Tensor& matrix : matrices.unbind()) {
      product.factors.emplace_back(matrix, type_);
    }
    return product;
  }

  void multiply(int t, const StepProduct& product) const {
    for (std::int64_t i = 0; t > 0 && i < std::ssize(product.factors); ++i) {
      const int rows = timeline_.rooms[t];
      product.factors[i].multiply_into(product.result[i].narrow(0, 0, rows),
                                       product.left[i].narrow(0, 0, rows));
    }
  }

  Tensor run_backward(const Tensor& d_states) const {
    Tensor d_gates = operands(gates_.sizes());
    const StepProduct d_kept = step_product(cell_.candidate.unsqueeze(0));
    const StepProduct d_past = step_product(cell_.gates);
    for (int t = length() - 1; t >= 0; --t) {
      const kernels::DiaGruBackwardStep here{step(t),
                                             floats(d_states),
                                             operand(d_gates),
                                             operand(d_kept.left),
                                             operand(d_past.left),
                                             floats(d_kept.result),
                                             floats(d_past.result)};
      run(t, kernels::UpdateStatesBackward{here});
      multiply(t, d_kept);
      run(t, kernels::OpenGatesBackward{here});
      multiply(t, d_past);
      run(t, kernels::RecallStatesBackward{here});
    }
    return d_gates;
  }

  int length() const { return std::ssize(timeline_.rooms); }
  Tensor operands(at::IntArrayRef shape) const { return x_.new_empty(shape); }
  Tensor results(at::IntArrayRef shape) const { return gates_.new_empty(shape); }
  void run(int t, const kernels::Kernel& kernel) const {
    launch(x_.device(), t == 0 ? rows_ : timeline_.rooms[t], kernel);
  }

  kernels::DiaGruStep step(int t) const {
    return {.width = static_cast<int>(width_),
            .sources = static_cast<int>(sources_),
            .carries = timeline_.carries,
            .rows = static_cast<int>(rows_),
            .room = static_cast<int>(room_),
            .time = t,
            .starts = timeline_.starts.const_data_ptr<int>(),
            .earlier = timeline_.earlier.const_data_ptr<int>(),
            .decays = floats(timeline_.decays),
            .gates = floats(gates_),
            .states = floats(states_)};
  }

  DiaGruCell cell_;
  Timeline timeline_;
  at::ScalarType type_;
  std::int64_t rows_;
  std::int64_t room_;
  std::int64_t width_;
  std::int64_t sources_;
  Tensor x_;
  Tensor gates_;
  Tensor past_;
  Tensor kept_;
  Tensor states_;
};

}  // namespace

Tensor DiaGruCell::operator()(const Tensor& x, const Timeline& timeline,
                              Precision precision) const {
  if (StockOps::are_on()) {
    return with_stock_ops(x, timeline, precision);
  }
  const Recurrence recurrence(*this, x, timeline, precision);
  return with_backward(recurrence.forward(), {x, input.weight, input.bias, gates, candidate},
                       [recurrence, wants_d_x = x.requires_grad()](const Tensor& d_output) {
                         return recurrence.backward(d_output, wants_d_x);
                       });
}

Tensor DiaGruCell::with_stock_ops(const Tensor& x, const Timeline& timeline,
                                  Precision precision) const {
  const std::int64_t width = candidate.size(0);
  const Tensor starts = timeline.starts.slice(0, 1, -1).to(at::kCPU, at::kLong);
  const auto inputs = input(x, precision).unflatten(1, {-1, width}).tensor_split(starts);
  const auto earlier = (timeline.earlier + 1).tensor_split(starts);
  const auto decays = timeline.decays.unsqueeze(2).tensor_split(starts);

  Tensor states = x.new_zeros({1, width});  // The first is what a missing source gives.
  for (std::size_t t = 0; t < inputs.size(); ++t) {
    const Tensor past = decays[t] * states.index({earlier[t]});
    const Tensor from_past = past.transpose(0, 1).bmm(gates.mT()).transpose(0, 1);
    const Tensor resets = (inputs[t].slice(1, 2) + from_past.slice(2, 0, width)).sigmoid();
    const Tensor z = (inputs[t].select(1, 0) + from_past.slice(2, width).sum(1)).sigmoid();
    const Tensor c =
        (inputs[t].select(1, 1) + at::linear((resets * past).flatten(1), candidate)).tanh();
    states = at::cat({states, timeline.carries ? z * c + (1 - z) * past.select(1, 0) : z * c});
  }
  return states.slice(0, 1);
}

}  // namespace emosweep
