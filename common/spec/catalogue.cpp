#include "common/spec/catalogue.h"

#include <algorithm>
#include <iterator>

namespace emosweep {

const std::vector<ModelSpec>& model_specs() {
  static const std::vector<ModelSpec> specs{emotionic_spec(), topk_spec(), roberta_spec()};
  return specs;
}

const ModelSpec& read_model(const Field& field) {
  std::vector<std::string> names;
  std::ranges::transform(model_specs(), std::back_inserter(names), &ModelSpec::name);
  return *std::ranges::find(model_specs(), field.one_of(names), &ModelSpec::name);
}

}  // namespace emosweep
