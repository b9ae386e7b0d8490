#include "common/spec/parameters.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace emosweep {
namespace {

const std::vector<std::string> listings{"constant", "categorical", "categorical_w_probabilities"};

std::optional<double> as_number(const SettingValue& value) {
  if (const auto* whole = std::get_if<std::int64_t>(&value)) {
    return static_cast<double>(*whole);
  }
  const auto* real = std::get_if<double>(&value);
  return real != nullptr ? std::optional(*real) : std::nullopt;
}

std::vector<SettingValue> read_listed(const Field& field, const SettingSpec& spec) {
  if (const Field* value = field.find("value")) {
    field.allow_only({"distribution", "value"});
    return {spec.read(*value)};
  }
  field.allow_only({"distribution", "values", "probabilities"});
  std::vector<SettingValue> values;
  for (const Field& item : field.require("values").items()) {
    values.push_back(spec.read(item));
  }
  return values;
}

std::vector<double> read_edges(const Field* probabilities, std::size_t count) {
  std::vector<double> edges(count, 1.0 / count);
  if (probabilities != nullptr) {
    if (probabilities->items().size() != count) {
      probabilities->refuse("must have one for each of the {} values, not {}", count,
                            probabilities->items().size());
    }
    std::ranges::transform(probabilities->items(), edges.begin(), [](const Field& item) {
      if (item.real() <= 0 || item.real() > 1) {
        item.refuse("must be above 0 and at most 1, not {}", item.scalar);
      }
      return item.real();
    });
  }
  std::partial_sum(edges.begin(), edges.end(), edges.begin());
  const double sum = edges.back();
  // Thirds are typed as 0.33.
  if (probabilities != nullptr && std::abs(sum - 1) > 0.02) {
    probabilities->refuse("must add up to 1, not {:.4g}", sum);
  }
  std::ranges::transform(edges, edges.begin(), [&](double edge) { return edge / sum; });
  return edges;
}

Parameter read_parameter(const Field& field, const SettingSpec& spec, bool is_grid) {
  if (field.kind != Field::Kind::map) {
    field.refuse("must be like {{values: [1, 2]}} or {{value: 1}}, not {}", field.describe());
  }
  field.allow_only({"value", "values", "probabilities", "distribution", "min", "max", "q", "mu",
                    "sigma", "a", "b"});
  std::vector<std::string> names = Distribution::names();
  names.append_range(listings);
  const auto has = [&](const char* key) { return field.find(key) != nullptr; };
  const bool is_drawn =
      has("min") || has("max") ||
      (has("distribution") &&
       !std::ranges::contains(listings, field.require("distribution").one_of(names)));
  if (std::ranges::count(std::array{has("value"), has("values"), is_drawn}, true) != 1) {
    field.refuse("needs exactly one of `value`, `values`, and a range such as `min` with `max`");
  }

  Parameter parameter{field.key, field};
  if (is_drawn && has("distribution")) {
    // A range cannot have the distribution of a list.
    field.require("distribution").one_of(Distribution::names());
  }
  if (is_drawn && !is_grid) {
    parameter.distribution.emplace(field, spec);
    return parameter;
  }
  parameter.values =
      is_drawn ? Distribution(field, spec).grid(field, spec) : read_listed(field, spec);
  parameter.edges = read_edges(field.find("probabilities"), parameter.values.size());
  return parameter;
}

// The entries of a `parameters` map under their dotted names, with its groups taken apart.
std::vector<Field> flatten_parameters(const Field& field) {
  std::vector<Field> found;
  for (const Field& entry : field.entries()) {
    if (entry.children.size() != 1 || entry.children.front().key != "parameters") {
      found.push_back(entry);
      continue;
    }
    for (Field& member : flatten_parameters(entry.children.front())) {
      member.key.insert(0, entry.key + ".");
      found.push_back(std::move(member));
    }
  }
  return found;
}

}  // namespace

SettingValue Parameter::at(double quantile) const {
  if (distribution) {
    return distribution->at(quantile);
  }
  return values[std::upper_bound(edges.begin(), edges.end() - 1, quantile) - edges.begin()];
}

std::optional<std::pair<double, double>> Parameter::span_of(const SettingValue& value) const {
  if (distribution) {
    const auto number = as_number(value);
    return number ? std::optional(distribution->span_of(*number)) : std::nullopt;
  }
  const std::size_t index = std::ranges::find(values, value) - values.begin();
  if (index == values.size()) {
    return std::nullopt;
  }
  return std::pair(index > 0 ? edges[index - 1] : 0, edges[index]);
}

bool Parameter::is_ordered() const {
  const auto is_number = [](const SettingValue& value) { return as_number(value).has_value(); };
  return std::ranges::all_of(values, is_number) &&
         (std::ranges::is_sorted(values) || std::ranges::is_sorted(values, std::greater()));
}

const SettingSpec& seed_spec() {
  static const SettingSpec spec{"seed", domain::Integer{0, 1LL << 32}, 1};
  return spec;
}

std::vector<Parameter> read_parameters(const Field& field, const ModelSpec& model, bool is_grid) {
  std::vector<Parameter> found;
  for (const Field& entry : flatten_parameters(field)) {
    if (std::ranges::contains(found, entry.key, &Parameter::name)) {
      entry.refuse("is given twice");
    }
    // Every config is run at all of the seeds.
    const bool is_seed = entry.key == seed_spec().name;
    found.push_back(read_parameter(entry, is_seed ? seed_spec() : model.setting(entry.key, entry),
                                   is_grid || is_seed));
  }
  return found;
}

}  // namespace emosweep
