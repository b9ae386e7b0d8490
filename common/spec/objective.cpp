#include "common/spec/objective.h"

#include "common/metrics/confusion.h"

namespace emosweep {
namespace {

std::string read_name(const Field& name, const Json& dataset) {
  if (name.text().starts_with("test")) {
    name.refuse("cannot be {}: nothing is chosen by the test split; use 'validation.{}'",
                name.describe(), dataset.at("usual_metric").get<std::string>());
  }
  std::vector<std::string> metrics;
  for (const std::string& metric : metric_names(!dataset.at("neutral").is_null())) {
    metrics.push_back("validation." + metric);
  }
  return name.one_of(metrics);
}

void check_target(const Field& target, const Objective& objective) {
  if (target.real() <= 0) {
    target.refuse("must be above 0, not {}", target.scalar);
  }
  if (objective.goal == Goal::maximize && target.real() > 1) {
    target.refuse("must be a fraction such as 0.65, not {}", target.scalar);
  }
}

}  // namespace

Objective read_objective(const Field* field, const Json& dataset) {
  const bool is_map = field != nullptr && field->kind == Field::Kind::map;
  const Field* name = is_map ? field->find("name") : field;
  Objective objective{name != nullptr
                          ? read_name(*name, dataset)
                          : "validation." + dataset.at("usual_metric").get<std::string>()};
  objective.goal = objective.metric.ends_with("loss") ? Goal::minimize : Goal::maximize;
  if (!is_map) {
    return objective;
  }
  field->allow_only({"name", "goal", "target"});
  const Field* goal = field->find("goal");
  if (goal != nullptr && goal->one_of({"maximize", "minimize"}) != name_of(objective.goal)) {
    goal->refuse("{} would choose the worst {}; it must be {}", goal->describe(), objective.metric,
                 name_of(objective.goal));
  }
  if (const Field* target = field->find("target")) {
    check_target(*target, objective);
  }
  return objective;
}

}  // namespace emosweep
