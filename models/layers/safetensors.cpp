#include "models/layers/safetensors.h"

#include <cerrno>
#include <cstring>
#include <fstream>

#include "common/base/error.h"
#include "common/job/tensor_index.h"

namespace emosweep {
namespace {

constexpr auto types =
    std::to_array<std::pair<std::string_view, at::ScalarType>>({{"F32", at::kFloat},
                                                                {"F16", at::kHalf},
                                                                {"BF16", at::kBFloat16},
                                                                {"I64", at::kLong},
                                                                {"U8", at::kByte}});

template <typename Key, typename Projection>
auto find_type(const Key& key, Projection projection) {
  const auto found = std::ranges::find(types, key, projection);
  if (found == types.end()) {
    throw Error("a tensor is of a type other than F32, F16, BF16, I64 and U8");
  }
  return *found;
}

}  // namespace

NamedTensors load_safetensors(const std::filesystem::path& path) {
  const auto index = read_tensor_index(path);
  const Tensor file = at::from_file(path.string(), /*shared=*/false,
                                    std::filesystem::file_size(path), at::TensorOptions(at::kByte));
  NamedTensors tensors;
  for (const auto& [name, stored] : index) {
    const auto type = find_type(stored.type, &decltype(types)::value_type::first).second;
    Tensor bytes = file.slice(0, stored.begin, stored.end);
    if (stored.begin % c10::elementSize(type) != 0) {
      bytes = bytes.clone();  // Early writers did not pad the header.
    }
    tensors[name] = bytes.view(type).view(stored.shape);
  }
  return tensors;
}

void save_safetensors(const std::filesystem::path& path, const NamedTensors& tensors) {
  std::map<std::string, StoredTensor> index;
  for (std::int64_t offset = 0; const auto& [name, tensor] : tensors) {
    const auto type = find_type(tensor.scalar_type(), &decltype(types)::value_type::second).first;
    const std::int64_t begin = std::exchange(offset, offset + tensor.nbytes());
    index[name] = {std::string(type), tensor.sizes().vec(), begin, offset};
  }
  std::ofstream out(path, std::ios::binary);
  out << write_tensor_index(index);
  for (const auto& entry : tensors) {
    const Tensor tensor = entry.second.detach().cpu().contiguous();
    out.write(static_cast<const char*>(tensor.const_data_ptr()), tensor.nbytes());
  }
  out.close();
  if (!out) {
    throw Error("cannot write {}: {}", path.string(), std::strerror(errno));
  }
}

}  // namespace emosweep
