#include <algorithm>

#include "models/kernels/launch.h"

// glibc has vector forms of expf, but declares them only under -ffast-math.
#if defined(__x86_64__) && !defined(__clang__)
extern "C" float expf(float) noexcept __attribute__((simd("notinbranch")));
#define EMOSWEEP_FOR_EVERY_CPU \
  __attribute__((flatten, target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define EMOSWEEP_FOR_EVERY_CPU
#endif

namespace emosweep::kernels {
namespace {

struct VectorLanes {
  static constexpr bool is_lanes = true;

  void each(int count, const auto& body) const {
#pragma omp simd
    for (int i = 0; i < count; ++i) {
      body(i);
    }
  }

  float sum(int count, const auto& term) const {
    float total = 0;
#pragma omp simd reduction(+ : total)
    for (int i = 0; i < count; ++i) {
      total += term(i);
    }
    return total;
  }

  void once(const auto& body) const { body(); }
};

// Compiled once for each instruction set, of which the loader picks the best.
template <typename K>
EMOSWEEP_FOR_EVERY_CPU void run_rows(const K& shared, std::int64_t begin, std::int64_t end) {
  const K kernel = shared;  // A copy, which the compiler knows that no store can change.
  for (std::int64_t row = begin; row < end; ++row) {
    kernel(row, VectorLanes{});
  }
}

}  // namespace

void launch_on_cpu(std::int64_t rows, const Kernel& kernel) {
  // Rows differ in cost, so threads take them in small turns.
  const std::int64_t chunk = std::max<std::int64_t>(1, rows / 64);
#pragma omp parallel for schedule(static, 1) if (rows > 1)
  for (std::int64_t begin = 0; begin < rows; begin += chunk) {
    std::visit([&](const auto& held) { run_rows(held, begin, std::min(rows, begin + chunk)); },
               kernel);
  }
}

}  // namespace emosweep::kernels
