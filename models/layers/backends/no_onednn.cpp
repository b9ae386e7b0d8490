#include "models/layers/backends/version.h"
#include "models/layers/product.h"

namespace emosweep {

RightFactor::Route onednn_route(const Tensor& /*matrix*/, at::ScalarType /*type*/) {
  return {};
}

std::optional<std::string> onednn_version() {
  return std::nullopt;
}

}  // namespace emosweep
