#include "common/spec/plan.h"

#include <algorithm>
#include <set>
#include <utility>

#include "common/spec/expansion.h"
#include "common/spec/objective.h"

namespace emosweep {
namespace {

// Of each variant.
std::int64_t count_points(const SweepFile& file) {
  double points = 1;
  for (const Parameter& parameter : file.parameters) {
    points *= parameter.distribution ? max_jobs : parameter.values.size();
  }
  points = file.search.run_cap ? std::min<double>(points, *file.search.run_cap) : points;
  const double jobs = points * file.variants.size() * file.seeds.size();
  if (jobs > max_jobs) {
    file.document.refuse("{} configs × {} × {} are {} jobs; a sweep has at most {}", points,
                         count_of(file.variants.size(), "variant"),
                         count_of(file.seeds.size(), "seed"), jobs, max_jobs);
  }
  return points;
}

std::optional<Precision> common_precision(const SweepFile& file, const Plan& plan) {
  const std::string& first = plan.configs.front().settings.text("precision");
  for (const Config& config : plan.configs) {
    if (config.settings.text("precision") != first) {
      file.mention({"precision"})
          .refuse("is both {} and {}; a sweep has one, so that it cannot pose as an effect", first,
                  config.settings.text("precision"));
    }
  }
  return first == "auto" ? std::nullopt : std::optional(parse_enum<Precision>(first));
}

void add_warnings(const SweepFile& file, Plan& plan) {
  Mentions mentions = file.mentions;
  for (const Variant& variant : file.variants) {
    mentions.insert(variant.mentions.begin(), variant.mentions.end());
  }
  for (const auto& [name, field] : mentions) {
    const auto uses_it = [&](const Config& config) { return config.settings.has(name); };
    if (std::ranges::none_of(plan.configs, uses_it)) {
      plan.warnings.push_back(field.remark("has no effect with the other settings"));
    }
  }
  std::set<std::vector<std::string>> twins;
  std::set<Settings> encodings;
  for (const Config& config : plan.configs) {
    if (config.variants.size() > 1 && twins.insert(config.variants).second) {
      plan.warnings.push_back(
          fmt::format("the variants {} come to the same settings and share jobs",
                      fmt::join(config.variants, " and ")));
    }
    if (config.encoding && config.encoding->settings.has("encoder.lr")) {
      encodings.insert(config.encoding->settings);
    }
  }
  if (file.search.method != Method::grid && encodings.size() > file.variants.size()) {
    plan.warnings.push_back(fmt::format(
        "the encoder's settings are searched, so it is fine-tuned about {} times, and never pruned",
        encodings.size()));
  }
}

void check_rungs(const SweepFile& file, Plan& plan) {
  const auto epochs = [](const Config& config) { return config.settings.integer("epochs"); };
  const std::int64_t most = epochs(*std::ranges::max_element(plan.configs, {}, epochs));
  if (const int first = file.search.limits.halving->rungs.front(); first >= most) {
    plan.warnings.push_back(file.document.require("early_terminate")
                                .remark(fmt::format("prunes nothing: its first rung is epoch {}, "
                                                    "and a job has at most {}",
                                                    first, count_of(most, "epoch"))));
  }
}

// A random sample of its whole size has shown what a bayes search will meet. Only the start of that
// is run.
void hold_back(const SweepFile& file, const Expansion& whole, Expansion& start, Plan& plan) {
  start.fill(random_start(file.search.run_cap.value()));
  plan.configs = start.take_configs();
  for (const Variant& variant : file.variants) {
    const std::int64_t budget = plan.budgets[variant.name] = whole.count(variant.name);
    plan.upcoming += (budget - start.count(variant.name)) * std::ssize(file.seeds);
  }
}

}  // namespace

Plan plan_sweep(const SweepFile& file, const PlanContext& context, std::vector<Config> known) {
  Plan plan{.objective = read_objective(file.document.find("metric"), context.dataset),
            .warnings = file.warnings};
  const std::int64_t points = count_points(file);
  std::optional<Expansion> start;
  if (file.search.method == Method::bayes) {
    start.emplace(file, context, known);
  }
  Expansion expansion(file, context, std::move(known));
  const bool is_grid = file.search.method == Method::grid;
  expansion.fill(is_grid ? file.search.run_cap.value_or(max_jobs) : points);
  plan.warnings.append_range(expansion.warnings());
  plan.configs = expansion.take_configs();
  if (const std::size_t jobs = plan.configs.size() * file.seeds.size(); jobs > max_jobs) {
    file.document.refuse("the sweep would have {} jobs, and may have {}", jobs, max_jobs);
  }
  plan.precision = common_precision(file, plan);
  add_warnings(file, plan);
  if (file.search.limits.halving) {
    check_rungs(file, plan);
  }
  if (start) {
    hold_back(file, expansion, *start, plan);
  }
  return plan;
}

}  // namespace emosweep
