#include "models/emotionic/diagru_cell.h"

#include "models/layers/linear.h"
#include "models/layers/product.h"

namespace emosweep {
namespace {

// One forward pass, and all that its backward needs. Shapes are as in kernels/diagru.h.
class Recurrence {
 public:
  Recurrence(const Tensor& from_input, const DiaGruWeights& weights, Timeline timeline,
             Precision precision)
      : weights_{weights.gates.detach(), weights.candidate.detach()},
        timeline_(std::move(timeline)),
        precision_(precision),
        rows_(from_input.size(0)),
        width_(weights.candidate.size(0)),
        sources_(timeline_.sources),
        gates_(at::empty_like(from_input)),
        past_(buffer({sources_, rows_, width_})),
        kept_(buffer({rows_, sources_ * width_})),
        states_(buffer({rows_, width_})) {}

  Tensor forward(const Tensor& from_input) const {
    const auto to_gates = factors(weights_.gates.mT());
    const RightFactor to_candidate(weights_.candidate.t(), precision_);
    for (int t = 0; t < length(); ++t) {
      const std::int64_t count = size_of(t);
      run(t, kernels::RecallStates{step(t)});
      const Tensor from_past = multiply_each(to_gates, past_, t, 2 * width_);
      run(t,
          kernels::OpenGates{step(t), floats(from_input), floats(from_past), count, floats(kept_)});
      const Tensor from_kept = to_candidate.multiply(rows_of(t, kept_));
      run(t, kernels::UpdateStates{step(t), floats(from_input), floats(from_kept)});
    }
    return states_;
  }

  std::vector<Tensor> backward(const Tensor& d_output) const {
    const Tensor d_states = d_output.clone();
    const Tensor d_gates = at::empty_like(gates_);
    const Tensor d_candidate = d_gates.narrow(1, kernels::DiaGruStep::candidate * width_, width_);
    const Tensor d_from_past = buffer({sources_, rows_, 2 * width_});
    const auto from_gates = factors(weights_.gates);
    const RightFactor from_candidate(weights_.candidate, precision_);
    for (int t = length() - 1; t >= 0; --t) {
      const kernels::DiaGruBackwardStep here{step(t), floats(d_states), floats(d_gates)};
      run(t, kernels::UpdateStatesBackward{here});
      const Tensor d_kept = from_candidate.multiply(rows_of(t, d_candidate));
      run(t, kernels::OpenGatesBackward{here, floats(d_kept), floats(d_from_past)});
      const Tensor d_past = multiply_each(from_gates, d_from_past, t, width_);
      run(t, kernels::RecallStatesBackward{here, floats(d_kept), floats(d_past), size_of(t)});
    }

    // The weights' gradients wait until here, where each is one large product.
    const Tensor d_gate_weights = at::empty_like(weights_.gates);
    for (int source = 0; source < sources_; ++source) {
      RightFactor(past_[source], precision_)
          .multiply_into(d_gate_weights[source], d_from_past[source].t());
    }
    return {d_gates, d_gate_weights, weight_gradient(kept_, d_candidate, precision_)};
  }

 private:
  int length() const { return std::ssize(timeline_.steps) - 1; }
  std::int64_t size_of(int t) const { return timeline_.steps[t + 1] - timeline_.steps[t]; }
  Tensor buffer(at::IntArrayRef shape) const { return at::empty(shape, gates_.options()); }
  void run(int t, const kernels::Kernel& kernel) const {
    launch(gates_.device(), size_of(t), kernel);
  }
  Tensor rows_of(int t, const Tensor& matrix) const {
    return matrix.narrow(0, timeline_.steps[t], size_of(t));
  }

  kernels::DiaGruStep step(int t) const {
    return {.width = width_,
            .sources = sources_,
            .carries = timeline_.carries,
            .rows = rows_,
            .first = timeline_.steps[t],
            .links = timeline_.links.data(),
            .past = floats(past_),
            .gates = floats(gates_),
            .states = floats(states_)};
  }

  std::vector<RightFactor> factors(const Tensor& by_source) const {
    std::vector<RightFactor> made;
    for (const Tensor& matrix : by_source.unbind()) {
      made.emplace_back(matrix, precision_);
    }
    return made;
  }

  Tensor multiply_each(const std::vector<RightFactor>& right, const Tensor& left, int t,
                       int columns) const {
    Tensor products = buffer({sources_, size_of(t), columns});
    for (int source = 0; source < sources_; ++source) {
      right[source].multiply_into(products[source], rows_of(t, left[source]));
    }
    return products;
  }

  DiaGruWeights weights_;
  Timeline timeline_;
  Precision precision_;
  std::int64_t rows_;
  int width_;
  int sources_;
  Tensor gates_;
  Tensor past_;
  Tensor kept_;
  Tensor states_;
};

}  // namespace

Tensor run_diagru(const Tensor& from_input, const DiaGruWeights& weights, const Timeline& timeline,
                  Precision precision) {
  const Recurrence recurrence(from_input, weights, timeline, precision);
  return with_backward(
      recurrence.forward(from_input), {from_input, weights.gates, weights.candidate},
      [recurrence](const Tensor& d_output) { return recurrence.backward(d_output); });
}

}  // namespace emosweep
