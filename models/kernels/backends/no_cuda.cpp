#include <stdexcept>

#include "models/kernels/launch.h"

namespace emosweep::kernels {

void launch_on_gpu(std::int64_t /*rows*/, const Kernel& /*kernel*/) {
  throw std::runtime_error("this trainer was built without CUDA; build it with `make CUDA=on`");
}

}  // namespace emosweep::kernels
