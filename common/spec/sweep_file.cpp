#include "common/spec/sweep_file.h"

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <numeric>
#include <ranges>
#include <set>

#include "common/spec/assignment.h"
#include "common/spec/catalogue.h"

namespace emosweep {
namespace {

const std::vector<std::string> own_keys{
    "name",     "description", "project",  "dataset",      "model",       "preset",
    "settings", "parameters",  "seeds",    "variants",     "method",      "metric",
    "run_cap",  "resources",   "priority", "max_parallel", "keep_weights"};
// W&B's ways of saying what to run, and for whom.
const std::vector<std::string> ignored_keys{"program", "command", "entity", "controller"};

std::string checked_name(const std::string& name, const Field& where) {
  try {
    check_name(name);
  } catch (const InputError& error) {
    where.refuse("{}", error.what());
  }
  return name;
}

Settings read_preset(const Field* field, const ModelSpec& model) {
  if (field != nullptr && model.presets.empty()) {
    field->refuse("{} has no presets", model.name);
  }
  const auto names = std::views::keys(model.presets);
  return field != nullptr ? model.presets.at(field->one_of({names.begin(), names.end()}))
                          : Settings();
}

// `settings` and `parameters` may name a setting of any variant's model, and apply to those models
// that have it.
ModelSpec pool_settings(const Field& document) {
  ModelSpec pooled = read_model(document.require("model"));
  const Field* variants = document.find("variants");
  if (variants == nullptr) {
    return pooled;
  }
  for (const Field& variant : variants->entries()) {
    const Field* own = variant.find("model");
    for (const SettingSpec& spec :
         read_model(own != nullptr ? *own : document.require("model")).settings) {
      if (std::ranges::count(pooled.settings, spec.name, &SettingSpec::name) == 0) {
        pooled.settings.push_back(spec);
      }
    }
  }
  return pooled;
}

class Reader {
 public:
  explicit Reader(const Field& document)
      : document_(document),
        model_(read_model(document.require("model"))),
        pooled_(pool_settings(document)) {}

  SweepFile read(const std::string& default_name) && {
    const Field* name = document_.find("name");
    sweep_.name =
        name != nullptr ? checked_name(name->text(), *name) : checked_name(default_name, document_);
    if (const Field* project = document_.find("project")) {
      sweep_.project = checked_name(project->text(), *project);
    }
    if (const Field* settings = document_.find("settings")) {
      for (const Field& entry : settings->entries()) {
        read_setting(entry, entry.key, pooled_, sweep_.fixed);
      }
    }
    read_search();
    read_variants();
    read_resources();
    sweep_.document = document_;
    return std::move(sweep_);
  }

 private:
  // `encoder: {name: x}` is another way to write `encoder.name: x`.
  void read_setting(const Field& field, const std::string& name, const ModelSpec& model,
                    Settings& settings) {
    if (field.kind == Field::Kind::map && is_group(name, model)) {
      for (const Field& entry : field.entries()) {
        read_setting(entry, name + "." + entry.key, model, settings);
      }
      return;
    }
    if (!settings.values.emplace(name, model.setting(name, field).read(field)).second) {
      field.refuse("is given twice");
    }
    sweep_.mentions[name] = field;
  }

  static bool is_group(const std::string& name, const ModelSpec& model) {
    return std::ranges::any_of(
        model.settings, [&](const SettingSpec& spec) { return spec.name.starts_with(name + "."); });
  }

  void read_search() {
    if (const Field* method = document_.find("method")) {
      if (method->one_of({"grid", "random", "bayes"}) != "grid") {
        method->refuse("only grid is supported yet, not {}", method->describe());
      }
    }
    if (const Field* cap = document_.find("run_cap")) {
      sweep_.run_cap = cap->integer(1, max_jobs);
    }
    if (const Field* parameters = document_.find("parameters")) {
      sweep_.parameters = read_parameters(*parameters, pooled_);
    }
    for (const Parameter& parameter : sweep_.parameters) {
      sweep_.mentions[parameter.name] = parameter.field;
    }
    read_seeds();
  }

  void read_seeds() {
    const Field* seeds = document_.find("seeds");
    const auto searched = std::ranges::find(sweep_.parameters, "seed", &Parameter::name);
    if (searched != sweep_.parameters.end()) {
      if (seeds != nullptr) {
        seeds->refuse("is also given as the parameter 'seed'; keep one of them");
      }
      for (const SettingValue& seed : searched->values) {
        sweep_.seeds.push_back(std::get<std::int64_t>(seed));
      }
      sweep_.parameters.erase(searched);
      sweep_.mentions.erase("seed");
    } else if (seeds != nullptr && seeds->kind == Field::Kind::list) {
      for (const Field& seed : seeds->items()) {
        sweep_.seeds.push_back(std::get<std::int64_t>(seed_spec().read(seed)));
      }
    } else {
      sweep_.seeds.resize(seeds != nullptr ? seeds->integer(1, max_jobs) : 1);
      std::iota(sweep_.seeds.begin(), sweep_.seeds.end(), 1);
    }
  }

  void read_variants() {
    const Field* preset = document_.find("preset");
    const Variant plain{"default", &model_, read_preset(preset, model_)};
    const Field* variants = document_.find("variants");
    if (variants == nullptr || variants->entries().empty()) {
      sweep_.variants.push_back(plain);
      return;
    }
    for (const Field& field : variants->entries()) {
      const Field* own_model = field.find("model");
      const Field* own_preset = field.find("preset");
      const ModelSpec& model = own_model != nullptr ? read_model(*own_model) : model_;
      // The file's preset is for the file's model.
      const Field* inherited = &model == &model_ ? preset : nullptr;
      Variant variant{checked_name(field.key, field), &model,
                      read_preset(own_preset != nullptr ? own_preset : inherited, model)};
      for (const Field& entry : field.entries()) {
        if (entry.key != "model" && entry.key != "preset") {
          read_setting(entry, entry.key, model, variant.overrides);
        }
      }
      sweep_.variants.push_back(std::move(variant));
    }
  }

  void read_resources() {
    if (const Field* priority = document_.find("priority")) {
      sweep_.priority = priority->integer(-1'000'000, 1'000'000);
    }
    if (const Field* most = document_.find("max_parallel")) {
      sweep_.max_parallel = most->integer(1, 1'000'000);
    }
    if (const Field* keep = document_.find("keep_weights")) {
      sweep_.keeps_all_weights = keep->one_of({"best", "all"}) == "all";
    }
    const Field* resources = document_.find("resources");
    if (resources == nullptr) {
      return;
    }
    resources->allow_only({"ranks", "device"});
    if (const Field* ranks = resources->find("ranks")) {
      sweep_.ranks = ranks->integer(1, 64);
    }
    const Field* device = resources->find("device");
    if (device != nullptr && device->one_of({"auto", "gpu", "cpu"}) != "auto") {
      sweep_.device = parse_enum<Device>(device->text());
    }
  }

  const Field& document_;
  const ModelSpec& model_;
  ModelSpec pooled_;
  SweepFile sweep_;
};

// Returns a warning for each key that it drops.
std::vector<std::string> drop_foreign_keys(Field& document) {
  std::vector<std::string> warnings;
  const auto is_ignored = [](const Field& entry) {
    return std::ranges::count(ignored_keys, entry.key) > 0;
  };
  for (const Field& entry : document.entries()) {
    if (is_ignored(entry)) {
      warnings.push_back(entry.remark("ignored: it means nothing to emosweep"));
    } else if (entry.key == "early_terminate") {
      entry.refuse("is not supported yet; the setting 'patience' stops a job that has peaked");
    }
  }
  std::erase_if(document.children, is_ignored);
  return warnings;
}

void refuse_stray_settings(const Field& document) {
  for (const ModelSpec& model : model_specs()) {
    for (const SettingSpec& spec : model.settings) {
      if (const Field* stray = document.find(spec.name)) {
        stray->refuse("is a setting, and belongs under 'settings'");
      }
    }
  }
}

}  // namespace

SweepFile read_sweep_file(const std::string& text, const std::string& file,
                          const std::vector<std::string>& assignments) {
  Field document = Field::parse(text, file);
  std::vector<std::string> warnings = drop_foreign_keys(document);
  refuse_stray_settings(document);
  document.allow_only(own_keys);
  for (const std::string& assignment : assignments) {
    assign(document, assignment, own_keys);
  }
  SweepFile sweep = Reader(document).read(std::filesystem::path(file).stem());
  sweep.warnings = std::move(warnings);
  return sweep;
}

}  // namespace emosweep
