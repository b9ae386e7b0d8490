#pragma once

#include <cstdint>

// Of the files that are read. docs/datasets.md states them.

namespace emosweep {

inline constexpr std::uint64_t max_text_file_bytes = std::uint64_t{1} << 30U;
// Pickles, Parquet and DAG-ERC's files. simdjson takes no more.
inline constexpr std::uint64_t max_feature_file_bytes = (std::uint64_t{4000}) << 20U;
inline constexpr int max_rows = 5'000'000;
inline constexpr int max_columns = 4096;

inline constexpr int max_files = 1'000'000;  // In a folder and its archives together.
inline constexpr int max_folder_depth = 8;
inline constexpr int max_archive_depth = 3;
inline constexpr std::uint64_t max_unpacked_bytes = std::uint64_t{8} << 30U;

}  // namespace emosweep
