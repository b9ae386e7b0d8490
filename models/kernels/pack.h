#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "models/kernels/lanes.h"

namespace emosweep::kernels {

// Lays out an fp32 matrix as oneDNN's products read their right side, which oneDNN itself takes
// several times as long to do. That is in panels of some columns, each stored line by line. A line
// has a 32-bit word for each column, with one row's fp32 or two rows' bf16.
//
// A kernel's row is some lines of every panel, or if the matrix is stored by columns, one panel.
// Either way it reads long stretches of the matrix.
struct Pack : Elementwise {
  static constexpr int lines_at_once = 16;

  const float* matrix;
  int inner;  // The matrix's rows. Its lines are a multiple of `lines_at_once`.
  int columns;
  bool by_columns;
  bool to_bf16;
  int panel_width;  // Divides `columns`.
  std::uint32_t* packed;

  constexpr int lines() const { return to_bf16 ? inner / 2 : inner; }
  constexpr int rows() const {
    return by_columns ? columns / panel_width : lines() / lines_at_once;
  }

  EMOSWEEP_KERNEL void operator()(std::int64_t row, Lanes auto lanes) const {
    if (to_bf16) {
      by_columns ? pack_panel<2>(row, lanes) : pack_lines<2>(row, lanes);
    } else {
      by_columns ? pack_panel<1>(row, lanes) : pack_lines<1>(row, lanes);
    }
  }

  template <int RowsInAWord>
  EMOSWEEP_KERNEL static std::uint32_t word(const float* first, std::int64_t to_next_row) {
    if constexpr (RowsInAWord == 1) {
      return std::bit_cast<std::uint32_t>(*first);
    } else {
      return c10::BFloat16(*first).x | std::uint32_t{c10::BFloat16(first[to_next_row]).x} << 16U;
    }
  }

  template <int RowsInAWord>
  EMOSWEEP_KERNEL void pack_lines(std::int64_t row, Lanes auto lanes) const {
    const std::int64_t stride = columns;
    const int width = panel_width;
    for (std::int64_t line = row * lines_at_once; line < (row + 1) * lines_at_once; ++line) {
      for (std::int64_t column = 0; column < stride; column += width) {
        const float* from = matrix + line * RowsInAWord * stride + column;
        std::uint32_t* to = packed + column * lines() + line * width;
        const float* next_line = matrix + (line + 1) * RowsInAWord * stride;
        lanes.prefetch(next_line + column * RowsInAWord, RowsInAWord * width);
        lanes.each(width, [=](int i) { to[i] = word<RowsInAWord>(from + i, stride); });
      }
    }
  }

  template <int RowsInAWord>
  EMOSWEEP_KERNEL void pack_panel(std::int64_t panel, Lanes auto lanes) const {
    constexpr int lines_in_cache = 64;
    constexpr std::int64_t ahead = 8;
    const std::int64_t width = panel_width;
    for (int line = 0; line < lines(); line += lines_in_cache) {
      const int count = std::min(lines() - line, +lines_in_cache);
      for (int column = 0; column < width; ++column) {
        const float* from = matrix + (panel * width + column) * inner + line * RowsInAWord;
        std::uint32_t* to = packed + (panel * lines() + line) * width + column;
        // Past the last column, the next stretch of the first ones.
        const std::int64_t wrap = column + ahead < width ? 0 : count * RowsInAWord - width * inner;
        lanes.prefetch(from + ahead * inner + wrap, count * RowsInAWord);
        lanes.each(count,
                   [=](int i) { to[i * width] = word<RowsInAWord>(from + i * RowsInAWord, 1); });
      }
    }
  }
};

}  // namespace emosweep::kernels
