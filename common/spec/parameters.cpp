#include "common/spec/parameters.h"

#include <algorithm>
#include <cmath>

namespace emosweep {
namespace {

// Evenly spaced values, each checked as if it had been typed.
std::vector<SettingValue> read_steps(const Field& field, const SettingSpec& spec, double first,
                                     double step, double count) {
  if (count < 1 || count > max_jobs) {
    field.refuse("the range has {} values; it needs 1 to {}", std::max(count, 0.0), max_jobs);
  }
  std::vector<SettingValue> values;
  Field typed{.kind = Field::Kind::scalar, .place = field.place, .path = field.path};
  for (int i = 0; i < count; ++i) {
    typed.scalar = fmt::format("{:.12g}", first + i * step);  // So that 3 × 0.1 is 0.3.
    values.push_back(spec.read(typed));
  }
  return values;
}

std::vector<SettingValue> read_range(const Field& field, const SettingSpec& spec) {
  const Field* named = field.find("distribution");
  const bool whole = std::holds_alternative<domain::Integer>(spec.domain);
  const std::string usual = whole ? "int_uniform" : "uniform";
  const std::string distribution = named != nullptr ? named->text() : usual;
  const Field* q = field.find("q");
  if (distribution == "int_uniform" && q == nullptr) {
    const double min = field.require("min").integer();
    return read_steps(field, spec, min, 1, field.require("max").integer() - min + 1);
  }
  if (distribution != "q_uniform") {
    field.refuse(
        "a grid cannot search {}{}; list the `values`, or give `distribution: q_uniform` and a "
        "step `q`",
        quote(distribution), q != nullptr ? " with `q`" : "");
  }
  const double step = q != nullptr ? q->real() : 1;
  if (step <= 0) {
    q->refuse("must be above 0, not {}", q->scalar);
  }
  // As in W&B, `max` itself is left out.
  const double min = field.require("min").real();
  const double count = std::ceil((field.require("max").real() - min) / step - 1e-9);
  return read_steps(field, spec, min, step, count);
}

std::vector<SettingValue> read_values(const Field& field, const SettingSpec& spec) {
  if (field.kind != Field::Kind::map) {
    field.refuse("must be like {{values: [1, 2]}} or {{value: 1}}, not {}", field.describe());
  }
  field.allow_only({"value", "values", "probabilities", "distribution", "min", "max", "q"});
  const Field* value = field.find("value");
  const Field* list = field.find("values");
  const bool ranges = field.find("min") != nullptr || field.find("max") != nullptr;
  if ((value != nullptr ? 1 : 0) + (list != nullptr ? 1 : 0) + (ranges ? 1 : 0) != 1) {
    field.refuse("needs exactly one of `value`, `values`, and `min` with `max`");
  }
  if (ranges) {
    return read_range(field, spec);
  }
  if (value != nullptr) {
    return {spec.read(*value)};
  }
  std::vector<SettingValue> values;
  for (const Field& item : list->items()) {
    values.push_back(spec.read(item));
  }
  return values;
}

void read_group(const Field& group, const std::string& prefix, const ModelSpec& model,
                std::vector<Parameter>& found) {
  for (const Field& entry : group.entries()) {
    const std::string name = prefix + entry.key;
    if (entry.children.size() == 1 && entry.children.front().key == "parameters") {
      read_group(entry.children.front(), name + ".", model, found);
      continue;
    }
    if (std::ranges::count(found, name, &Parameter::name) > 0) {
      entry.refuse("is given twice");
    }
    const SettingSpec& spec = name == seed_spec().name ? seed_spec() : model.setting(name, entry);
    found.push_back({name, read_values(entry, spec), entry});
  }
}

}  // namespace

const SettingSpec& seed_spec() {
  static const SettingSpec spec{"seed", domain::Integer{0, 1LL << 32}, 1};
  return spec;
}

std::vector<Parameter> read_parameters(const Field& field, const ModelSpec& model) {
  std::vector<Parameter> found;
  read_group(field, "", model, found);
  return found;
}

}  // namespace emosweep
