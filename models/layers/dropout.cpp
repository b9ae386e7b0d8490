#include "models/layers/dropout.h"

namespace emosweep {
namespace {

Tensor apply_mask(const Dropout& dropout, const Tensor& x) {
  Tensor masked = at::empty_like(x);
  launch(x.device(), x.size(0),
         kernels::ApplyMask{
             {}, dropout.mask(), static_cast<int>(x.size(1)), floats(x), floats(masked)});
  return masked;
}

}  // namespace

Dropout Dropout::reordered(const Tensor& rows) const {
  return rate > 0 ? Dropout{rate, seed, utterances.index_select(0, rows)} : *this;
}

kernels::Mask Dropout::mask() const {
  return {rate, seed, rate > 0 ? utterances.const_data_ptr<int>() : nullptr};
}

Tensor Dropout::operator()(const Tensor& x) const {
  if (rate == 0) {
    return x;
  }
  if (StockOps::are_on()) {
    const Dropout on_host{rate, seed, utterances.cpu()};
    return x * upload(apply_mask(on_host, at::ones(x.sizes())), x.device());
  }
  return with_backward(apply_mask(*this, x), {x},
                       [*this](const Tensor& d_y) { return std::vector{apply_mask(*this, d_y)}; });
}

}  // namespace emosweep
