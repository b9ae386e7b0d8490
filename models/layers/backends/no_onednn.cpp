#include "models/layers/product.h"

namespace emosweep {

RightFactor::Route onednn_route(const Tensor& /*matrix*/, at::ScalarType /*type*/) {
  return {};
}

}  // namespace emosweep
