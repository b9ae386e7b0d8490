#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <type_traits>
#include <utility>

#include <omp.h>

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
  using AreLanes = void;

  void each(int count, const auto& body) const {
#pragma omp simd
    for (int i = 0; i < count; ++i) {
      body(i);
    }
  }

  // Under `omp simd` GCC would add up the lanes one by one. -fassociative-math vectorises it
  // better.
  float sum(int count, const auto& term) const {
    float total = 0;
    for (int i = 0; i < count; ++i) {
      total += term(i);
    }
    return total;
  }

  float max(int count, const auto& term) const {
    float highest = -INFINITY;
#pragma omp simd reduction(max : highest)
    for (int i = 0; i < count; ++i) {
      highest = std::max(highest, term(i));
    }
    return highest;
  }

  void once(const auto& body) const { body(); }

  static void prefetch(const float* first, int count) {
    for (int i = 0; i < count; i += 16) {
      __builtin_prefetch(first + i, /*rw=*/0, /*locality=*/2);
    }
  }

  void dots(int count, int width, const auto& left, const auto& right, float* out) const {
    with_known_width(width, [&](auto known) {
      for (int j = 0; j < count; ++j) {
        out[j] = sum(known, [a = left(j), b = right(j)](int i) { return a[i] * b[i]; });
      }
    });
  }

  void blend(int count, int width, const auto& weight, const auto& vector, auto* out) const {
    int first = blend_strips<4>(0, count, width, weight, vector, out);
    first = blend_strips<2>(first, count, width, weight, vector, out);
    for (; first < width; ++first) {
      out[first] = sum(count, [&](int j) { return weight(j) * vector(j)[first]; });
    }
  }

 private:
  // A loop of a few vectors is mostly overhead, unless its length is a constant. These are the
  // heads of RoBERTa, and of EmotionIC on roberta-base and roberta-large.
  static void with_known_width(int width, const auto& body) {
    switch (width) {
      case 64:
        return body(std::integral_constant<int, 64>());
      case 96:
        return body(std::integral_constant<int, 96>());
      case 128:
        return body(std::integral_constant<int, 128>());
      default:
        return body(width);
    }
  }

  // A strip's sums stay in registers. Returns the first element that is left.
  template <int Vectors>
  int blend_strips(int first, int count, int width, const auto& weight, const auto& vector,
                   auto* out) const {
    constexpr int lanes = 16;
    using Vector = float __attribute__((vector_size(lanes * sizeof(float))));
    for (; first + Vectors * lanes <= width; first += Vectors * lanes) {
      Vector sums[Vectors] = {};  // NOLINT(modernize-avoid-c-arrays): std::array drops the size.
      for (int j = 0; j < count; ++j) {
        const float by = weight(j);
        const float* from = vector(j) + first;
        for (Vector& sum : sums) {
          Vector part;
          std::memcpy(&part, std::exchange(from, from + lanes), sizeof part);
          sum += by * part;
        }
      }
      const auto totals = std::bit_cast<std::array<float, std::size_t{Vectors} * lanes>>(sums);
      each(totals.size(), [&](int i) { out[first + i] = totals[i]; });
    }
    return first;
  }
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
  const std::int64_t chunk = std::max<std::int64_t>(1, rows / (16 * omp_get_max_threads()));
#pragma omp parallel for schedule(dynamic) if (rows > 1)
  for (std::int64_t begin = 0; begin < rows; begin += chunk) {
    std::visit([&](const auto& held) { run_rows(held, begin, std::min(rows, begin + chunk)); },
               kernel);
  }
}

}  // namespace emosweep::kernels
