#include "common/spec/sweep_file.h"

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <ranges>
#include <set>

#include "common/spec/catalogue.h"
#include "common/spec/document.h"

namespace emosweep {
namespace {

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
      read_settings(*settings, pooled_, sweep_.fixed, sweep_.mentions);
    }
    sweep_.search = read_search(document_, sweep_.warnings);
    read_searched();
    read_all_seeds();
    read_variants();
    read_resources();
    read_pins();
    sweep_.document = document_;
    return std::move(sweep_);
  }

 private:
  static void read_settings(const Field& map, const ModelSpec& model, Settings& settings,
                            Mentions& mentions) {
    for (const Field& field : flatten_settings(map, model)) {
      if (!settings.values.emplace(field.key, model.setting(field.key, field).read(field)).second) {
        field.refuse("is given twice");
      }
      mentions[field.key] = field;
    }
  }

  void read_searched() {
    if (const Field* parameters = document_.find("parameters")) {
      sweep_.parameters =
          read_parameters(*parameters, pooled_, sweep_.search.method == Method::grid);
    }
    for (const auto& [name, field, values, edges, distribution] : sweep_.parameters) {
      sweep_.mentions[name] = field;
      if (distribution && distribution->share_cut_off() >= 0.005) {
        sweep_.warnings.push_back(field.remark(
            fmt::format("{:.0f}% of it lies outside what the setting may be, and is never drawn",
                        100 * distribution->share_cut_off())));
      }
    }
  }

  void read_all_seeds() {
    const Field* field = document_.find("seeds");
    std::vector<std::int64_t> seeds = field != nullptr ? read_seeds(*field) : std::vector{1L};
    const auto searched = std::ranges::find(sweep_.parameters, "seed", &Parameter::name);
    if (searched != sweep_.parameters.end()) {
      if (field != nullptr) {
        field->refuse("is also given as the parameter 'seed'; keep one of them");
      }
      seeds.clear();
      for (const SettingValue& seed : searched->values) {
        seeds.push_back(std::get<std::int64_t>(seed));
      }
      sweep_.parameters.erase(searched);
      sweep_.mentions.erase("seed");
    }
    std::set<std::int64_t> seen;
    std::ranges::copy_if(seeds, std::back_inserter(sweep_.seeds),
                         [&](std::int64_t seed) { return seen.insert(seed).second; });
  }

  void read_pins() {
    if (const Field* reuse = document_.find("reuse")) {
      sweep_.reuses = reuse->flag();
    }
    const Field* pins = document_.find("pins");
    if (pins == nullptr) {
      return;
    }
    pins->allow_only({"dataset", "encoders"});
    if (const Field* encoders = pins->find("encoders")) {
      for (const Field& revision : encoders->entries()) {
        sweep_.pinned_encoders[revision.key] = revision;
      }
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
      Field overrides = field;
      std::erase_if(overrides.children, [](const Field& entry) {
        return entry.key == "model" || entry.key == "preset";
      });
      read_settings(overrides, model, variant.overrides, variant.mentions);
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

}  // namespace

const Field& SweepFile::mention(const std::vector<std::string_view>& settings,
                                const Variant* variant) const {
  for (const std::string_view setting : settings) {
    for (const Variant& one : variants) {
      if ((variant == nullptr || variant == &one) && one.overrides.has(setting)) {
        return one.mentions.find(setting)->second;
      }
    }
    if (const auto found = mentions.find(setting); found != mentions.end()) {
      return found->second;
    }
  }
  return document;
}

void SweepFile::check_dataset(const std::string& digest) const {
  const Field* pins = document.find("pins");
  const Field* pin = pins != nullptr ? pins->find("dataset") : nullptr;
  if (pin != nullptr && pin->text() != digest) {
    pin->refuse("the dataset has other contents, with the digest {}", digest);
  }
}

void SweepFile::check_encoder(const std::string& encoder, const std::string& revision) const {
  const auto pin = pinned_encoders.find(encoder);
  if (pin != pinned_encoders.end() && pin->second.text() != revision) {
    pin->second.refuse("that revision is not at hand, only {}", revision);
  }
}

SweepFile read_sweep_file(const std::string& text, const std::string& file,
                          const std::vector<std::string>& assignments) {
  std::vector<std::string> warnings;
  SweepFile sweep = read_sweep_file(read_document(text, file, assignments, warnings),
                                    std::filesystem::path(file).stem());
  sweep.warnings.insert(sweep.warnings.begin(), warnings.begin(), warnings.end());
  return sweep;
}

SweepFile read_sweep_file(const Field& document, const std::string& default_name) {
  return Reader(document).read(default_name);
}

}  // namespace emosweep
