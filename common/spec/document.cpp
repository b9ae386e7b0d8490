#include "common/spec/document.h"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <string_view>
#include <utility>

#include "common/spec/catalogue.h"
#include "common/spec/parameters.h"

namespace emosweep {
namespace {

const std::vector<std::string> own_keys{
    "name",         "description",  "project",         "dataset",     "model",     "preset",
    "settings",     "parameters",   "seeds",           "variants",    "method",    "metric",
    "run_cap",      "search_seed",  "early_terminate", "time_budget", "resources", "priority",
    "max_parallel", "keep_weights", "reuse",           "pins"};
// W&B's ways of saying what to run, and for whom.
const std::vector<std::string> ignored_keys{"program", "command", "entity", "controller"};

// Returns a warning for each key that it drops.
std::vector<std::string> drop_foreign_keys(Field& document) {
  std::vector<std::string> warnings;
  const auto is_ignored = [](const Field& entry) {
    return std::ranges::contains(ignored_keys, entry.key);
  };
  for (const Field& entry : document.entries()) {
    if (is_ignored(entry)) {
      warnings.push_back(entry.remark("ignored: it means nothing to emosweep"));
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

// Removes a dotted name, however its groups are nested.
void erase_setting(Field& map, std::string_view name) {
  std::erase_if(map.children, [&](const Field& entry) { return entry.key == name; });
  for (Field& entry : map.children) {
    if (entry.key == "parameters") {
      erase_setting(entry, name);
    } else if (name.starts_with(entry.key + ".")) {
      erase_setting(entry, name.substr(entry.key.size() + 1));
    }
  }
}

// In `KEY=VALUE`, KEY is a dotted path that starts with one of `own_keys`, or else a setting, which
// replaces what `settings` and `parameters` say of it.
void assign(Field& document, const std::string& assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string::npos) {
    throw InputError("--set takes KEY=VALUE, not {}", quote(assignment));
  }
  const std::string place = "--set";
  std::string key = assignment.substr(0, equals);
  Field value = Field::parse_argument(assignment.substr(equals + 1), place, key);

  std::string top = key.substr(0, key.find('.'));
  if (key == "seed") {
    top = key = "seeds";
    value = {Field::Kind::list, place, key, {}, {}, false, {value}};
  }
  if (std::ranges::contains(own_keys, top)) {
    key.erase(0, top.size() + 1);
  } else {
    top = "settings";
  }

  if (top == "seeds" || top == "settings" || top == "parameters") {
    forget_setting(document, top == "seeds" ? "seed" : key);
  }
  Field* map = &document;
  if (!key.empty()) {
    map = &map->entry(top, place);
  }
  // A variant's name may have dots, but then its value is a map.
  if (const std::size_t dot = key.find('.');
      top == "variants" && dot != std::string::npos && value.kind != Field::Kind::map) {
    map = &map->entry(key.substr(0, dot), place);
    key.erase(0, dot + 1);
  }
  map->put(key.empty() ? top : key, std::move(value));
}

}  // namespace

Field read_document(const std::string& text, const std::string& file,
                    const std::vector<std::string>& assignments,
                    std::vector<std::string>& warnings) {
  Field document = Field::parse(text, file);
  warnings = drop_foreign_keys(document);
  refuse_stray_settings(document);
  document.allow_only(own_keys);
  for (const std::string& assignment : assignments) {
    assign(document, assignment);
  }
  return document;
}

void forget_setting(Field& document, const std::string& name) {
  for (Field& entry : document.children) {
    if (entry.key == "settings" || entry.key == "parameters") {
      erase_setting(entry, name);
    }
  }
}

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
      if (!std::ranges::contains(pooled.settings, spec.name, &SettingSpec::name)) {
        pooled.settings.push_back(spec);
      }
    }
  }
  return pooled;
}

std::vector<Field> flatten_settings(const Field& map, const ModelSpec& model) {
  std::vector<Field> found;
  for (Field entry : map.entries()) {
    const auto is_member = [&](const SettingSpec& spec) {
      return spec.name.starts_with(entry.key + ".");
    };
    if (entry.kind != Field::Kind::map || std::ranges::none_of(model.settings, is_member)) {
      found.push_back(std::move(entry));
      continue;
    }
    for (Field& member : entry.children) {
      member.key.insert(0, entry.key + ".");
    }
    std::ranges::move(flatten_settings(entry, model), std::back_inserter(found));
  }
  return found;
}

std::vector<std::int64_t> read_seeds(const Field& field) {
  std::vector<std::int64_t> seeds;
  if (field.kind != Field::Kind::list) {
    seeds.resize(field.integer(1, max_jobs));
    std::ranges::iota(seeds, 1);
    return seeds;
  }
  for (const Field& seed : field.items()) {
    seeds.push_back(std::get<std::int64_t>(seed_spec().read(seed)));
  }
  return seeds;
}

}  // namespace emosweep
