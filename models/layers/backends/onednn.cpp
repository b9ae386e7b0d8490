#include <string_view>

#include <dnnl.hpp>

#include "models/layers/backends/version.h"
#include "models/layers/product.h"

namespace emosweep {
namespace {

using Layout = dnnl::memory::desc;
using Tag = dnnl::memory::format_tag;

const dnnl::engine& engine() {
  static const dnnl::engine cpu(dnnl::engine::kind::cpu, 0);
  return cpu;
}

dnnl::memory::data_type data_type(at::ScalarType type) {
  return type == at::kBFloat16 ? dnnl::memory::data_type::bf16 : dnnl::memory::data_type::f32;
}

dnnl::memory view(const Tensor& matrix) {
  const Layout layout(matrix.sizes().vec(), data_type(matrix.scalar_type()),
                      matrix.is_contiguous() ? Tag::ab : Tag::ba);
  return {layout, engine(), matrix.data_ptr()};
}

void run(const dnnl::primitive& primitive, const std::unordered_map<int, dnnl::memory>& arguments) {
  thread_local dnnl::stream stream(engine());
  primitive.execute(stream, arguments);
  stream.wait();
}

}  // namespace

RightFactor::Route onednn_route(const Tensor& matrix, at::ScalarType type) {
  // The layout that suits many rows suits few as well, so a matrix is packed once for all.
  constexpr std::int64_t typical_rows = 256;
  const dnnl::matmul::primitive_desc typical(
      engine(), Layout({typical_rows, matrix.size(0)}, data_type(type), Tag::ab),
      Layout(matrix.sizes().vec(), data_type(type), Tag::any),
      Layout({typical_rows, matrix.size(1)}, data_type(at::kFloat), Tag::ab), {},
      /*allow_empty=*/true);
  if (!typical || std::string_view(typical.impl_info_str()).starts_with("ref")) {
    return {};
  }

  const Layout layout = typical.weights_desc();
  const Tensor storage = at::empty({static_cast<std::int64_t>(layout.get_size())}, at::kByte);
  const dnnl::memory plain = view(matrix);
  const dnnl::memory packed(layout, engine(), storage.data_ptr());
  run(dnnl::reorder(plain, packed), {{DNNL_ARG_FROM, plain}, {DNNL_ARG_TO, packed}});

  return [storage, packed](const Tensor& left, const Tensor& bias, const Tensor& out) {
    const dnnl::memory source = view(left);
    const dnnl::memory offset =
        bias.defined() ? view(bias.unsqueeze(0)) : dnnl::memory({}, engine());
    const dnnl::memory result = view(out);
    const dnnl::matmul product(
        {engine(), source.get_desc(), packed.get_desc(), offset.get_desc(), result.get_desc()});
    run(product, {{DNNL_ARG_SRC, source},
                  {DNNL_ARG_WEIGHTS, packed},
                  {DNNL_ARG_BIAS, offset},
                  {DNNL_ARG_DST, result}});
  };
}

std::optional<std::string> onednn_version() {
  const dnnl::version_t& version = *dnnl::version();
  return fmt::format("{}.{}.{}", version.major, version.minor, version.patch);
}

}  // namespace emosweep
