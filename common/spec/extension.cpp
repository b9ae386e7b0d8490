#include "common/spec/extension.h"

#include <algorithm>
#include <set>

#include "common/spec/document.h"

namespace emosweep {
namespace {

Field list_of(const Field& where, const auto& values) {
  Field list{Field::Kind::list, where.place, where.path};
  for (const auto& value : values) {
    list.children.push_back(where.holding(value));
  }
  return list;
}

// Whether it is a range or a weighted list, to which no single value can be added.
bool is_weighted(const Parameter& parameter) {
  return parameter.distribution || parameter.field.find("probabilities") != nullptr;
}

class Extender {
 public:
  Extender(const SweepFile& sweep, const std::vector<Config>& known)
      : sweep_(sweep), known_(known), document_(sweep.document) {}

  Field extend(const Field& extension) && {
    // First, since values may be for the settings of a new variant's model.
    if (const Field* variants = extension.find("variants")) {
      add_variants(*variants);
    }
    pooled_ = pool_settings(document_);
    for (const Field& entry : extension.entries()) {
      if (entry.kind != Field::Kind::empty && entry.key != "variants") {
        take(entry);
      }
    }
    return std::move(document_);
  }

 private:
  void take(const Field& entry) {
    if (entry.key == "seeds") {
      add_seeds(entry, read_seeds(entry),
                entry.kind == Field::Kind::list ? max_jobs : entry.integer());
    } else if (entry.key == "settings") {
      for (const Field& setting : flatten_settings(entry, pooled_)) {
        if (setting.kind == Field::Kind::list) {
          add_values(setting, setting.items());
        } else if (!is_fixed_so(setting)) {
          add_values(setting, {setting});
        }
      }
    } else if (entry.key == "parameters") {
      std::ranges::for_each(read_parameters(entry, pooled_, is_grid()),
                            [&](const Parameter& parameter) { add_parameter(parameter); });
    } else if (entry.key == "run_cap" || entry.key == "time_budget") {
      document_.put(entry.key, entry);
    } else if (entry.key == "metric" && entry.kind == Field::Kind::map) {
      change_metric(entry);
    } else {
      require_same(entry, document_.find(entry.key));
    }
  }

  bool is_fixed_so(const Field& setting) const {
    const SettingValue value = pooled_.setting(setting.key, setting).read(setting);
    return sweep_.fixed.has(setting.key) && sweep_.fixed.values.at(setting.key) == value;
  }

  static void require_same(const Field& entry, const Field* before) {
    if (before == nullptr || before->to_json() != entry.to_json()) {
      entry.refuse(
          "differs from the sweep's, and `extend` only adds seeds, values and variants; submit a "
          "new sweep, which reuses the jobs that are the same");
    }
  }

  void change_metric(const Field& metric) {
    const Field* before = document_.find("metric");
    Field changed{Field::Kind::map, metric.place, metric.path};
    if (before != nullptr && before->kind == Field::Kind::map) {
      changed = *before;
    } else if (before != nullptr) {
      changed.put("name", *before);
    }
    for (const Field& entry : metric.entries()) {
      if (entry.key == "target") {
        changed.put(entry.key, entry);
      } else {
        require_same(entry, changed.find(entry.key));
      }
    }
    document_.put("metric", changed);
  }

  void add_variants(const Field& added) {
    Field& variants = document_.entry("variants", added.place);
    if (variants.entries().empty() && !added.entries().empty()) {
      variants.put(sweep_.variants.front().name, {Field::Kind::map, added.place});
    }
    for (const Field& variant : added.entries()) {
      const auto same = std::ranges::find(variants.children, variant.key, &Field::key);
      if (same == variants.children.end()) {
        variants.put(variant.key, variant);
      } else if ((!same->entries().empty() || !variant.entries().empty()) &&
                 same->to_json() != variant.to_json()) {
        variant.refuse("the sweep has a variant of that name, with other settings");
      }
    }
  }

  void add_seeds(const Field& where, const std::vector<std::int64_t>& added,
                 std::int64_t most = max_jobs) {
    for (std::set had(seeds_.begin(), seeds_.end()); const std::int64_t seed : added) {
      if (std::ssize(seeds_) < most && had.insert(seed).second) {
        seeds_.push_back(seed);
      }
    }
    forget_setting(document_, "seed");
    document_.put("seeds", list_of(where, seeds_));
  }

  // A range or a weighted list takes the place of the sweep's.
  void add_parameter(const Parameter& parameter) {
    const Field listed = list_of(parameter.field, parameter.values);
    if (parameter.name == seed_spec().name) {
      add_seeds(parameter.field, read_seeds(listed));
    } else if (is_weighted(parameter)) {
      search(parameter.field);
    } else {
      add_values(parameter.field, listed.children);
    }
  }

  void add_values(const Field& where, const std::vector<Field>& added) {
    const auto before = std::ranges::find(sweep_.parameters, where.key, &Parameter::name);
    const bool is_searched = before != sweep_.parameters.end();
    std::vector<SettingValue> values = is_searched ? before->values : value_so_far(where.key);
    const std::size_t count = values.size();
    for (std::set had(values.begin(), values.end()); const Field& item : added) {
      if (const SettingValue value = pooled_.setting(where.key, where).read(item);
          had.insert(value).second) {
        values.push_back(value);
      }
    }
    if (values.size() == count) {
      return;
    }
    if (is_searched && is_weighted(*before)) {
      where.refuse("is drawn from a distribution, so give a whole new one under `parameters`");
    }
    Field parameter{Field::Kind::map, where.place, where.path, where.key};
    parameter.put("values", list_of(where, values));
    search(parameter);
  }

  // The one value of a setting that was not searched. If the variants each had their own, by their
  // models or presets, there is none that all should get.
  std::vector<SettingValue> value_so_far(const std::string& name) const {
    std::set<SettingValue> values;
    for (const Variant& variant : sweep_.variants) {
      for (const Config& config : known_) {
        if (!variant.overrides.has(name) && config.settings.has(name) &&
            std::ranges::contains(config.variants, variant.name)) {
          values.insert(config.settings.values.at(name));
        }
      }
    }
    return values.size() == 1 ? std::vector{*values.begin()} : std::vector<SettingValue>();
  }

  void search(const Field& parameter) {
    const Field* parameters = document_.find("parameters");
    if (parameters == nullptr || parameters->find(parameter.key) == nullptr) {
      forget_setting(document_, parameter.key);
    }
    document_.entry("parameters", parameter.place).put(parameter.key, parameter);
  }

  bool is_grid() const { return sweep_.search.method == Method::grid; }

  const SweepFile& sweep_;
  const std::vector<Config>& known_;
  Field document_;
  ModelSpec pooled_;
  std::vector<std::int64_t> seeds_ = sweep_.seeds;
};

}  // namespace

SweepFile extend_sweep_file(const SweepFile& sweep, const std::vector<Config>& known,
                            const std::string& text, const std::string& file,
                            const std::vector<std::string>& assignments) {
  std::vector<std::string> ignored;
  const Field extension = read_document(text, file, assignments, ignored);
  return read_sweep_file(Extender(sweep, known).extend(extension), sweep.name);
}

}  // namespace emosweep
