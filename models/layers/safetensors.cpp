#include "models/layers/safetensors.h"

#include <cerrno>
#include <cstring>
#include <fstream>

#include "common/base/error.h"
#include "common/base/json.h"

// The format: the header's size as 8 little-endian bytes, the header in JSON, then the tensors.

namespace emosweep {
namespace {

constexpr std::int64_t size_bytes = 8;

constexpr auto types = std::to_array<std::pair<std::string_view, at::ScalarType>>(
    {{"F32", at::kFloat}, {"F16", at::kHalf}, {"BF16", at::kBFloat16}, {"I64", at::kLong}});

template <typename Key, typename Projection>
auto find_type(const Key& key, Projection projection) {
  const auto found = std::ranges::find(types, key, projection);
  if (found == types.end()) {
    throw Error("a tensor is of a type other than F32, F16, BF16 and I64");
  }
  return *found;
}

// `narrow` and `view` refuse whatever does not fit the file.
NamedTensors parse(const Tensor& file) {
  const auto header_size = file.narrow(0, 0, size_bytes).view(at::kLong).item<std::int64_t>();
  const Tensor text = file.narrow(0, size_bytes, header_size);
  const Tensor data = file.slice(0, size_bytes + header_size);
  Json header = parse_json({static_cast<const char*>(text.const_data_ptr()), text.nbytes()});
  header.erase("__metadata__");

  NamedTensors tensors;
  for (const auto& [name, entry] : header.items()) {
    const auto [begin, end] = entry.at("data_offsets").get<std::array<std::int64_t, 2>>();
    const auto type =
        find_type(entry.at("dtype").get<std::string>(), &decltype(types)::value_type::first).second;
    Tensor bytes = data.narrow(0, begin, end - begin);
    if (bytes.storage_offset() % c10::elementSize(type) != 0) {
      bytes = bytes.clone();  // Early writers did not pad the header.
    }
    tensors[name] = bytes.view(type).view(entry.at("shape").get<std::vector<std::int64_t>>());
  }
  return tensors;
}

}  // namespace

NamedTensors load_safetensors(const std::filesystem::path& path) {
  try {
    return parse(at::from_file(path.string(), /*shared=*/false, std::filesystem::file_size(path),
                               at::TensorOptions(at::kByte)));
  } catch (const c10::Error& error) {
    throw Error("{} is not a whole safetensors file: {}", path.string(),
                error.what_without_backtrace());
  } catch (const std::exception& error) {
    throw Error("cannot read {} as safetensors: {}", path.string(), error.what());
  }
}

void save_safetensors(const std::filesystem::path& path, const NamedTensors& tensors) {
  Json header = Json::object();
  std::size_t offset = 0;
  for (const auto& [name, tensor] : tensors) {
    header[name] = {
        {"dtype", find_type(tensor.scalar_type(), &decltype(types)::value_type::second).first},
        {"shape", tensor.sizes().vec()},
        {"data_offsets", {offset, offset + tensor.nbytes()}}};
    offset += tensor.nbytes();
  }
  std::string text = dump_json(header);
  text.resize((text.size() + size_bytes - 1) / size_bytes * size_bytes, ' ');

  std::ofstream out(path, std::ios::binary);
  const std::uint64_t size = text.size();
  out.write(reinterpret_cast<const char*>(&size), size_bytes) << text;
  for (const auto& entry : tensors) {
    const Tensor tensor = entry.second.cpu().contiguous();
    out.write(static_cast<const char*>(tensor.const_data_ptr()), tensor.nbytes());
  }
  out.close();
  if (!out) {
    throw Error("cannot write {}: {}", path.string(), std::strerror(errno));
  }
}

}  // namespace emosweep
