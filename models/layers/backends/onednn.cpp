#include <array>
#include <map>
#include <optional>
#include <string_view>

#include <dnnl.hpp>

#include "models/layers/backends/version.h"
#include "models/layers/product.h"

namespace emosweep {
namespace {

using Layout = dnnl::memory::desc;
using Tag = dnnl::memory::format_tag;
using Type = dnnl::memory::data_type;

const dnnl::engine& engine() {
  static const dnnl::engine cpu(dnnl::engine::kind::cpu, 0);
  return cpu;
}

Type data_type(at::ScalarType type) {
  return type == at::kBFloat16 ? Type::bf16 : Type::f32;
}

dnnl::memory view(const Tensor& matrix) {
  const Type type = data_type(matrix.scalar_type());
  // A single row or column may have any stride.
  const Layout layout = matrix.is_contiguous()
                            ? Layout(matrix.sizes().vec(), type, Tag::ab)
                            : Layout(matrix.sizes().vec(), type, matrix.strides().vec());
  return {layout, engine(), matrix.data_ptr()};
}

void run(const dnnl::primitive& primitive, const std::unordered_map<int, dnnl::memory>& arguments) {
  thread_local dnnl::stream stream(engine());
  primitive.execute(stream, arguments);
  stream.wait();
}

// oneDNN remembers the code that it has compiled, but takes as long as a small product to find it.
template <std::size_t Size>
auto recall(const std::array<std::int64_t, Size>& key, const auto& make) {
  constexpr std::size_t most = 1024;
  thread_local std::map<std::array<std::int64_t, Size>, decltype(make())> made;
  if (!made.contains(key)) {
    if (made.size() == most) {
      made.clear();
    }
    made.emplace(key, make());
  }
  return made.at(key);
}

// Empty if there is no fast product. What suits many rows suits few as well.
std::optional<Layout> packed_layout(std::int64_t inner, std::int64_t columns, Type type) {
  constexpr std::int64_t typical_rows = 256;
  const dnnl::matmul::primitive_desc typical(engine(), Layout({typical_rows, inner}, type, Tag::ab),
                                             Layout({inner, columns}, type, Tag::any),
                                             Layout({typical_rows, columns}, Type::f32, Tag::ab),
                                             {}, /*allow_empty=*/true);
  if (!typical || std::string_view(typical.impl_info_str()).starts_with("ref")) {
    return std::nullopt;
  }
  return typical.weights_desc();
}

// The width of its panels, if the layout is one that kernels::Pack writes.
std::optional<int> panel_width(const Layout& layout) {
  constexpr std::array of_fp32{Tag::BA16a16b, Tag::BA16a32b, Tag::BA16a48b, Tag::BA16a64b};
  constexpr std::array of_bf16{Tag::BA16a16b2a, Tag::BA16a32b2a, Tag::BA16a48b2a, Tag::BA16a64b2a};
  const Type type = layout.get_data_type();
  for (int width = 16; const Tag tag : type == Type::bf16 ? of_bf16 : of_fp32) {
    if (layout.get_padded_dims() == layout.get_dims() &&
        layout == Layout(layout.get_dims(), type, tag)) {
      return width;
    }
    width += 16;
  }
  return std::nullopt;
}

void pack(const Tensor& matrix, const dnnl::memory& packed) {
  const Layout layout = packed.get_desc();
  if (const auto width = panel_width(layout); width && matrix.scalar_type() == at::kFloat) {
    const kernels::Pack kernel{.matrix = matrix.const_data_ptr<float>(),
                               .inner = static_cast<int>(matrix.size(0)),
                               .columns = static_cast<int>(matrix.size(1)),
                               .by_columns = !matrix.is_contiguous(),
                               .to_bf16 = layout.get_data_type() == Type::bf16,
                               .panel_width = *width,
                               .packed = static_cast<std::uint32_t*>(packed.get_data_handle())};
    launch(at::kCPU, kernel.rows(), kernel);
  } else {
    const dnnl::memory plain = view(matrix);
    run(dnnl::reorder(plain, packed), {{DNNL_ARG_FROM, plain}, {DNNL_ARG_TO, packed}});
  }
}

void multiply(const Tensor& left, const dnnl::memory& right, const Tensor& bias,
              const Tensor& out) {
  const dnnl::memory source = view(left);
  const dnnl::memory offset = bias.defined() ? view(bias.unsqueeze(0)) : dnnl::memory({}, engine());
  const dnnl::memory result = view(out);
  const auto product =
      recall<7>({left.size(0), left.size(1), out.size(1), left.stride(0), left.stride(1),
                 left.element_size(), bias.defined() ? 1 : 0},
                [&] {
                  return dnnl::matmul({engine(), source.get_desc(), right.get_desc(),
                                       offset.get_desc(), result.get_desc()});
                });
  run(product, {{DNNL_ARG_SRC, source},
                {DNNL_ARG_WEIGHTS, right},
                {DNNL_ARG_BIAS, offset},
                {DNNL_ARG_DST, result}});
}

}  // namespace

RightFactor::Route onednn_route(const Tensor& matrix, at::ScalarType type) {
  const auto layout = recall<3>({matrix.size(0), matrix.size(1), static_cast<int>(type)}, [&] {
    return packed_layout(matrix.size(0), matrix.size(1), data_type(type));
  });
  if (!layout) {
    return {};
  }
  const Tensor storage = at::empty({static_cast<std::int64_t>(layout->get_size())}, at::kByte);
  const dnnl::memory packed(*layout, engine(), storage.data_ptr());
  pack(matrix, packed);
  return [storage, packed](const Tensor& left, const Tensor& bias, const Tensor& out) {
    multiply(left, packed, bias, out);
  };
}

std::optional<std::string> onednn_version() {
  const dnnl::version_t& version = *dnnl::version();
  return fmt::format("{}.{}.{}", version.major, version.minor, version.patch);
}

}  // namespace emosweep
