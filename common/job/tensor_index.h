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

// What comes before the tensors in their file. Here their places count from the first one's.
std::string write_tensor_index(const std::map<std::string, StoredTensor>& tensors);

// Reads the header alone. Throws InputError if the file is cut short or is of another format.
std::map<std::string, StoredTensor> read_tensor_index(const std::filesystem::path& path);

}  // namespace emosweep
