#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace emosweep {

// A tensor in a safetensors file.
struct StoredTensor {
  std::string type;  // Such as "F32".
  std::vector<std::int64_t> shape;
  std::int64_t begin = 0;  // In bytes from the file's start.
  std::int64_t end = 0;
};

// The file starts with its header's size, in this many little-endian bytes. The header, which is
// JSON, and the tensors follow.
inline constexpr std::int64_t header_size_bytes = 8;

// Reads the header alone. Throws InputError if the file is cut short or is of another format.
std::map<std::string, StoredTensor> read_tensor_index(const std::filesystem::path& path);

}  // namespace emosweep
