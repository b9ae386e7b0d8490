#include "common/job/tensor_index.h"

#include <array>
#include <fstream>

#include "common/base/json.h"

namespace emosweep {
namespace {

// The file starts with its header's size, in this many little-endian bytes. The header, which is
// JSON, and the tensors follow.
constexpr std::int64_t header_size_bytes = 8;

std::map<std::string, StoredTensor> parse(std::ifstream in, std::int64_t file_size) {
  constexpr std::int64_t largest_header = 100'000'000;
  std::int64_t size = 0;
  in.read(reinterpret_cast<char*>(&size), header_size_bytes);
  if (size <= 0 || size > std::min(largest_header, file_size - header_size_bytes)) {
    throw Error("it does not start with a header");
  }
  std::string text(size, ' ');
  in.read(text.data(), size);
  Json header = parse_json(text);
  header.erase("__metadata__");

  const std::int64_t data = header_size_bytes + size;
  std::map<std::string, StoredTensor> tensors;
  for (const auto& [name, entry] : header.items()) {
    const auto [begin, end] = entry.at("data_offsets").get<std::array<std::int64_t, 2>>();
    if (begin < 0 || end < begin || end > file_size - data) {
      throw Error("it is cut short at {} bytes", file_size);
    }
    tensors[name] = {entry.at("dtype"), entry.at("shape"), data + begin, data + end};
  }
  return tensors;
}

}  // namespace

std::string write_tensor_index(const std::map<std::string, StoredTensor>& tensors) {
  Json header = Json::object();
  for (const auto& [name, tensor] : tensors) {
    header[name] = {{"dtype", tensor.type},
                    {"shape", tensor.shape},
                    {"data_offsets", {tensor.begin, tensor.end}}};
  }
  std::string text = dump_json(header);
  text.resize((text.size() + header_size_bytes - 1) / header_size_bytes * header_size_bytes, ' ');
  const std::uint64_t size = text.size();
  return text.insert(0, reinterpret_cast<const char*>(&size), header_size_bytes);
}

std::map<std::string, StoredTensor> read_tensor_index(const std::filesystem::path& path) {
  try {
    return parse(std::ifstream(path, std::ios::binary), std::filesystem::file_size(path));
  } catch (const std::exception& error) {
    throw InputError("{} is not a whole safetensors file: {}", path.string(), error.what());
  }
}

}  // namespace emosweep
