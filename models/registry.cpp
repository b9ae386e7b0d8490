#include "models/registry.h"

#include <type_traits>

#include "common/base/error.h"
#include "models/emotionic/emotionic.h"
#include "models/text/classifier.h"
#include "models/topk/topk.h"

namespace emosweep {
namespace {

auto with_model_type(std::string_view name, const auto& use) {
  if (name == "emotionic") {
    return use(std::type_identity<EmotionIc>());
  }
  if (name == "roberta") {
    return use(std::type_identity<RobertaClassifier>());
  }
  if (name == "topk") {
    return use(std::type_identity<TopK>());
  }
  throw InputError("this trainer has no model '{}'", name);
}

}  // namespace

std::unique_ptr<Model> make_model(std::string_view name, const ModelOptions& options) {
  return with_model_type(name, [&]<typename M>(std::type_identity<M>) -> std::unique_ptr<Model> {
    return std::make_unique<M>(options);
  });
}

std::optional<Reading> reading_of(std::string_view name, const Settings& settings) {
  return with_model_type(name, [&]<typename M>(std::type_identity<M>) -> std::optional<Reading> {
    if constexpr (requires { M::reading(settings); }) {
      return M::reading(settings);
    } else {
      return std::nullopt;
    }
  });
}

}  // namespace emosweep
