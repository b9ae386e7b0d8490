// What a form needs to know of the models.

#include "common/spec/catalogue.h"

#include <ranges>

#include "common/base/embedded_file.h"
#include "common/base/overloaded.h"
#include "scheduler/api/rest/handlers.h"

namespace emosweep {

std::vector<EmbeddedFile> example_files();

namespace {

Json describe_condition(const Condition& condition) {
  return {{"setting", condition.setting}, {"values", condition.values}};
}

Json describe_domain(const Domain& domain) {
  const auto bounded = [](const char* type, auto range) {
    return Json{{"type", type}, {"min", range.min}, {"max", range.max}};
  };
  const auto integer = [&](domain::Integer range) {
    Json described = bounded("integer", range);
    if (!range.word.empty()) {
      described["word"] = range.word;
    }
    return described;
  };
  return std::visit(Overloaded{[](domain::Flag) { return Json{{"type", "flag"}}; }, integer,
                               [&](domain::Real range) { return bounded("real", range); },
                               [](const domain::Choice& choice) {
                                 return Json{{"type", "choice"}, {"choices", choice.names}};
                               },
                               [](domain::EncoderName) { return Json{{"type", "encoder"}}; }},
                    domain);
}

Json describe_setting(const SettingSpec& setting) {
  Json described = describe_domain(setting.domain);
  described.update({{"name", setting.name},
                    {"default", setting.json_schema().at("default")},
                    {"help", setting.help},
                    {"unless", Json::array()}});
  if (!setting.applies.setting.empty()) {
    described["applies"] = describe_condition(setting.applies);
  }
  for (const Condition& condition : setting.unless) {
    described["unless"].push_back(describe_condition(condition));
  }
  return described;
}

// The variants of the recipe that has the model's name, less its baseline and other models.
Json find_ablations(const ModelSpec& model) {
  Json ablations = Json::array();
  for (const auto& [name, text] : example_files()) {
    if (name != model.name + ".yaml") {
      continue;
    }
    const Field recipe = Field::parse(std::string(text), std::string(name));
    for (const Field& variant : recipe.require("variants").entries() | std::views::drop(1)) {
      if (variant.find("model") == nullptr) {
        ablations.push_back({{"name", variant.key}, {"settings", variant.to_json()}});
      }
    }
  }
  return ablations;
}

Response list_models(const Call& /*call*/) {
  Json models;
  for (const ModelSpec& model : model_specs()) {
    Json settings;
    for (const SettingSpec& setting : model.settings) {
      settings.push_back(describe_setting(setting));
    }
    models.push_back({{"name", model.name},
                      {"settings", settings},
                      {"presets", model.presets},
                      {"ablations", find_ablations(model)}});
  }
  return {std::move(models)};
}

}  // namespace

Handlers catalogue_handlers() {
  return {{"list_models", list_models}};
}

}  // namespace emosweep
