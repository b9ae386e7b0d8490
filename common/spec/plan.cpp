#include "common/spec/plan.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <utility>

#include "common/metrics/confusion.h"
#include "common/spec/estimate.h"

namespace emosweep {
namespace {

int vector_width(const Json& dataset) {
  const Json vectors = dataset.value("vectors", Json());
  return vectors.is_null() ? 0 : vectors.at("width").get<int>();
}

Objective read_objective(const Field* field, const Json& dataset) {
  const std::string usual_metric = dataset.at("usual_metric");
  if (field == nullptr) {
    return {"validation." + usual_metric};
  }
  const bool is_map = field->kind == Field::Kind::map;
  if (is_map) {
    field->allow_only({"name", "goal"});
  }
  const Field& name = is_map ? field->require("name") : *field;
  if (name.text().starts_with("test")) {
    name.refuse("cannot be {}: nothing is chosen by the test split; use 'validation.{}'",
                name.describe(), usual_metric);
  }
  std::vector<std::string> metrics;
  for (const std::string& metric : metric_names(!dataset.at("neutral").is_null())) {
    metrics.push_back("validation." + metric);
  }
  const Goal better = name.one_of(metrics).ends_with("loss") ? Goal::minimize : Goal::maximize;
  const Field* goal = is_map ? field->find("goal") : nullptr;
  if (goal != nullptr && goal->one_of({"maximize", "minimize"}) != name_of(better)) {
    goal->refuse("{} would choose the worst {}; it must be {}", goal->describe(), name.text(),
                 name_of(better));
  }
  return {name.text(), better};
}

std::int64_t count_points(const SweepFile& file) {
  double points = 1;
  for (const Parameter& parameter : file.parameters) {
    points *= parameter.values.size();
  }
  points = file.run_cap ? std::min<double>(points, *file.run_cap) : points;
  const double jobs = points * file.variants.size() * file.seeds.size();
  if (jobs > max_jobs) {
    file.document.refuse("{} grid points × {} × {} are {} jobs; a sweep has at most {}", points,
                         count_of(file.variants.size(), "variant"),
                         count_of(file.seeds.size(), "seed"), jobs, max_jobs);
  }
  return points;
}

// The last parameter changes fastest.
Settings grid_point(const std::vector<Parameter>& parameters, std::int64_t index) {
  Settings point;
  for (const Parameter& axis : std::views::reverse(parameters)) {
    point.values[axis.name] = axis.values[index % axis.values.size()];
    index /= axis.values.size();
  }
  return point;
}

std::vector<Config> expand(const SweepFile& file, const Json& dataset) {
  std::vector<Config> configs;
  std::map<std::pair<std::string, Settings>, std::size_t> known;
  const std::int64_t points = count_points(file);
  for (const Variant& variant : file.variants) {
    for (std::int64_t index = 0; index < points; ++index) {
      // `insert` keeps what is there, so the strongest layer comes first.
      Settings given = variant.overrides;
      for (const Settings& layer :
           {grid_point(file.parameters, index), file.fixed, variant.preset}) {
        given.values.insert(layer.values.begin(), layer.values.end());
      }
      if (!variant.model->reads_text && vector_width(dataset) > 0) {
        given.values.emplace("encoder.name", std::string(imported_encoder));
      }
      const std::pair key(variant.model->name, variant.model->resolve(given));
      const auto [entry, is_new] = known.try_emplace(key, configs.size());
      if (is_new) {
        configs.push_back({variant.model, key.second});
      }
      auto& variants = configs[entry->second].variants;
      if (variants.empty() || variants.back() != variant.name) {
        variants.push_back(variant.name);
      }
    }
  }
  return configs;
}

const Field& mention(const SweepFile& file, const std::vector<std::string_view>& settings) {
  for (const std::string_view name : settings) {
    if (const auto found = file.mentions.find(name); found != file.mentions.end()) {
      return found->second;
    }
  }
  return file.document;
}

std::optional<Precision> common_precision(const SweepFile& file, const Plan& plan) {
  const std::string& first = plan.configs.front().settings.text("precision");
  for (const Config& config : plan.configs) {
    if (config.settings.text("precision") != first) {
      mention(file, {"precision"})
          .refuse("is both {} and {}; a sweep has one, so that it cannot pose as an effect", first,
                  config.settings.text("precision"));
    }
  }
  return first == "auto" ? std::nullopt : std::optional(parse_enum<Precision>(first));
}

// Tells each config's Scale, and asks after each encoder once.
class Surveyor {
 public:
  Surveyor(const SweepFile& file, const PlanContext& context) : file_(file), context_(context) {
    const Json& splits = context.dataset.at("splits");
    for (const Json& split : splits) {
      scale_.utterances += split.at("utterances").get<std::int64_t>();
    }
    const Json& train = splits.at("train");
    scale_.dialogue_length =
        train.at("utterances").get<double>() / train.at("dialogues").get<int>();
  }

  const Scale& scale_of(const Config& config) {
    try {
      scale_.encoder = encoder_of(config);
    } catch (const InputError& error) {
      mention(file_, {"encoder.name"}).refuse("{}", error.what());
    }
    return scale_;
  }

 private:
  EncoderShape encoder_of(const Config& config) {
    const std::string& name = config.settings.text("encoder.name");
    if (is_roberta(name)) {
      return shapes_.contains(name) ? shapes_[name] : shapes_[name] = context_.encoder_shape(name);
    }
    if (config.model->reads_text) {
      throw InputError("{} fine-tunes a RoBERTa, and {} is none", config.model->name, name);
    }
    if (name == ngrams_encoder) {
      return {config.settings.integer("encoder.dim")};
    }
    if (vector_width(context_.dataset) == 0) {
      throw InputError("cannot be imported, since the dataset came with no vectors");
    }
    return {vector_width(context_.dataset)};
  }

  const SweepFile& file_;
  const PlanContext& context_;
  Scale scale_;
  std::map<std::string, EncoderShape> shapes_;
};

void assess_configs(const SweepFile& file, const PlanContext& context, Plan& plan) {
  Surveyor surveyor(file, context);
  std::map<Settings, std::size_t> encodings;
  std::set<std::string> warned;
  for (Config& config : plan.configs) {
    const Scale& scale = surveyor.scale_of(config);
    const auto [memory, refusal, warning] = config.model->assess(config.settings, scale);
    if (refusal) {
      mention(file, refusal->settings).refuse("{}", refusal->text);
    }
    if (warning && warned.insert(warning->text).second) {
      plan.warnings.push_back(mention(file, warning->settings).remark(warning->text));
    }
    config.memory = memory;
    if (config.model->reads_text || config.settings.is("encoder.name", imported_encoder)) {
      continue;
    }
    Settings encoding = config.settings;
    std::erase_if(encoding.values,
                  [](const auto& entry) { return !entry.first.starts_with("encoder."); });
    const auto [entry, is_new] = encodings.try_emplace(encoding, encodings.size());
    if (is_new) {
      plan.encodings.push_back({encoding, encoding_memory(encoding, scale)});
    }
    config.encoding = entry->second;
  }
}

void add_warnings(const SweepFile& file, Plan& plan) {
  for (const auto& [name, field] : file.mentions) {
    const auto uses_it = [&](const Config& config) { return config.settings.has(name); };
    if (std::ranges::none_of(plan.configs, uses_it)) {
      plan.warnings.push_back(field.remark("has no effect with the other settings"));
    }
  }
  std::set<std::vector<std::string>> twins;
  for (const Config& config : plan.configs) {
    if (config.variants.size() > 1 && twins.insert(config.variants).second) {
      plan.warnings.push_back(
          fmt::format("the variants {} come to the same settings and share jobs",
                      fmt::join(config.variants, " and ")));
    }
  }
}

}  // namespace

Plan plan_sweep(const SweepFile& file, const PlanContext& context) {
  Plan plan{.objective = read_objective(file.document.find("metric"), context.dataset),
            .configs = expand(file, context.dataset),
            .warnings = file.warnings};
  std::set<std::int64_t> seen;
  std::ranges::copy_if(file.seeds, std::back_inserter(plan.seeds),
                       [&](std::int64_t seed) { return seen.insert(seed).second; });
  plan.precision = common_precision(file, plan);
  assess_configs(file, context, plan);
  add_warnings(file, plan);
  return plan;
}

}  // namespace emosweep
