#include "models/registry.h"

#include "common/base/error.h"
#include "models/emotionic/emotionic.h"

namespace emosweep {

std::unique_ptr<Model> make_model(std::string_view name, const ModelOptions& options) {
  if (name == "emotionic") {
    return std::make_unique<EmotionIc>(options);
  }
  throw InputError("this trainer has no model '{}'", name);
}

}  // namespace emosweep
