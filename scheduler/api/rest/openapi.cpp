#include "scheduler/api/rest/openapi.h"

#include <vector>

#include "common/base/embedded_file.h"
#include "common/spec/catalogue.h"

namespace emosweep {

std::vector<EmbeddedFile> api_files();

const Json& openapi_document() {
  static const Json document = [] {
    Json made;
    for (const auto& [name, text] : api_files()) {
      made.update(Field::parse(std::string(text), std::string(name)).to_json(), true);
    }
    Json& schemas = made["components"]["schemas"];
    for (const ModelSpec& model : model_specs()) {
      schemas["SweepFile"]["properties"]["model"]["enum"].push_back(model.name);
      Json settings{{"title", model.name}, {"type", "object"}};
      for (const SettingSpec& setting : model.settings) {
        settings["properties"][setting.name] = setting.json_schema();
      }
      schemas["ModelSettings"]["anyOf"].push_back(settings);
    }
    return made;
  }();
  return document;
}

}  // namespace emosweep
