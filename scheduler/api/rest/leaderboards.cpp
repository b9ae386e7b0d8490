// Configs with their seeds taken together: ranked, sampled and plotted.

#include <algorithm>
#include <cmath>
#include <set>

#include <boost/algorithm/string/trim.hpp>

#include "common/base/words.h"
#include "common/job/task.h"
#include "scheduler/api/rest/filter.h"
#include "scheduler/api/rest/handlers.h"
#include "scheduler/core/records.h"

namespace emosweep {
namespace {

constexpr std::size_t max_listed = 20;  // Of `where` and of `config`.

std::vector<std::string> read_list(const Call& call, const char* parameter) {
  std::vector<std::string> values = call.texts(parameter);
  if (values.size() > max_listed) {
    throw InputError("the parameter '{}' is given at most {} times", parameter, max_listed);
  }
  return values;
}

std::int64_t read_points(const Call& call) {
  const std::int64_t points = call.count("points", 1000, 100'000);
  if (points < 4) {
    throw InputError("the parameter 'points' must be at least 4, not {}", points);
  }
  return points;
}

void refuse_the_test_split(const std::string& name) {
  if (name.starts_with("test.")) {
    throw InputError("nothing is ranked or chosen by a test score; use {}",
                     quote("validation" + name.substr(name.find('.'))));
  }
}

// From `lr<1e-4` to `$."lr" < 0.0001`.
std::string to_json_path(const std::string& condition) {
  const std::size_t start = std::min(condition.find_first_of("=!<>"), condition.size());
  const std::string rest = condition.substr(start);
  const std::string sign = rest.substr(0, rest.find('=', 1) == 1 ? 2 : 1);
  if (start == 0 || sign.empty() || sign == "!") {
    throw InputError("a condition is a name, one of = != < <= > >=, and a value, not {}",
                     quote(condition));
  }
  const std::string name = boost::trim_copy(condition.substr(0, start));
  refuse_the_test_split(name);
  const std::string text = boost::trim_copy(rest.substr(sign.size()));
  Json value = text;
  if (const auto number = parse_number<double>(text); number && std::isfinite(*number)) {
    value = *number;
  } else if (text == "true" || text == "false") {
    value = text == "true";
  }
  // Values of different types are not equal, which a JSON path leaves unknown.
  constexpr auto unequal = "exists($.{0}) && !exists($.{0} ? (@ == {2}))";
  return fmt::format(fmt::runtime(sign == "!=" ? unequal : "$.{0} {1} {2}"), dump_json(name),
                     sign == "=" ? "==" : sign, dump_json(value));
}

Json read_standings_filter(const Call& call) {
  Json filter = read_filter(call, {"variant", "model", "q"});
  if (const auto state = call.text("state")) {
    filter["state"] = parse_enum<JobState>(*state);
  }
  if (std::vector<std::string> conditions = read_list(call, "where"); !conditions.empty()) {
    std::ranges::transform(conditions, conditions.begin(), to_json_path);
    filter["where"] = fmt::to_string(fmt::join(conditions, " && "));
  }
  return filter;
}

// A setting that only some have does not differ for that alone.
std::set<std::string> differing_settings(const std::vector<Json>& rows,
                                         std::vector<Json> all_settings = {}) {
  for (const Json& row : rows) {
    all_settings.push_back(row.at("settings"));
  }
  std::set<std::string> names;
  Json::object_t first;
  for (const Json& settings : all_settings) {
    for (const auto& [name, value] : settings.items()) {
      if (first.try_emplace(name, value).first->second != value) {
        names.insert(name);
      }
    }
  }
  return names;
}

std::vector<Json> find_page(const Call& call, Transaction& transaction, const Json& filter,
                            const Objective& objective) {
  const std::int64_t limit = call.count("limit", 50, 200);
  const auto offset = call.count("offset");
  const std::string sort = call.text("sort").value_or(objective.metric);
  refuse_the_test_split(sort);
  const bool is_metric = sort.starts_with("validation.") || sort.starts_with("train.");
  const bool best_is_highest = sort == objective.metric ? objective.goal == Goal::maximize
                                                        : is_metric && !sort.ends_with("loss");
  const auto order = call.one_of("order", {"asc", "desc"});
  const bool falls = order ? order == "desc" : best_is_highest;
  if (filter.contains("sweep") && sort == objective.metric && falls == best_is_highest) {
    return transaction.rows("standings_by_merit", filter, limit, offset);
  }
  return transaction.rows("standings_by_fact", filter, limit, offset, sort, falls, is_metric);
}

// `scope` is the filter's `sweep` or `sweeps`.
Json make_leaderboard(const Call& call, Transaction& transaction, const Json& scope,
                      const Objective& objective) {
  Json filter = read_standings_filter(call);
  filter.update(scope);
  transaction.rows("plan_afresh");
  const std::vector<Json> rows =
      transaction.rows("standings_described", find_page(call, transaction, filter, objective));
  std::set<std::string> metrics;
  for (const Json& row : rows) {
    for (const auto& metric : row.at("metrics").items()) {
      metrics.insert(metric.key());
    }
  }
  return {{"objective", objective},
          {"total", transaction.one("standings_count", filter)},
          {"searched", differing_settings(
                           rows, transaction.rows("settings_drawn", scope.value("sweep", Json())))},
          {"metrics", metrics},
          {"rows", rows}};
}

Response get_sweep_leaderboard(const Call& call) {
  Transaction transaction = call.services.database.begin();
  const SweepId id = find_sweep(call, transaction, call.subject);
  return {
      make_leaderboard(call, transaction, {{"sweep", id}}, transaction.one("sweep_objective", id))};
}

Response get_dataset_leaderboard(const Call& call) {
  Transaction transaction = call.services.database.begin();
  const std::string metric = find_dataset(call, transaction, call.subject).at("usual_metric");
  const std::vector<Json> sweeps =
      transaction.rows("ranked_sweeps", call.subject, call.caller.user, call.text("project"));
  return {make_leaderboard(call, transaction, {{"sweeps", sweeps}}, {"validation." + metric})};
}

Response get_sample(const Call& call) {
  Transaction transaction = call.services.database.begin();
  const SweepId id = find_sweep(call, transaction, call.subject);
  const Objective objective = transaction.one("sweep_objective", id);
  transaction.rows("plan_afresh");
  std::vector<Json> points =
      transaction.rows("scored_sample", id, call.count("limit", 300, 1000), objective.metric);
  return {Json{{"objective", objective},
               {"total", transaction.one("scored_count", id)},
               {"searched", differing_settings(points)},
               {"points", points}}};
}

Response get_sweep_curves(const Call& call) {
  Transaction transaction = call.services.database.begin();
  const SweepId id = find_sweep(call, transaction, call.subject);
  const std::string metric =
      call.text("metric").value_or(transaction.one("sweep_objective", id).get<Objective>().metric);
  const std::int64_t points = read_points(call);
  std::vector<std::string> configs = read_list(call, "config");
  transaction.rows("plan_afresh");
  if (configs.empty()) {
    Json(transaction.rows("configs_to_plot", id, 8)).get_to(configs);
  }
  Json curves = Json::array();
  std::set<std::string> metrics;
  for (const std::string& config : configs) {
    auto band = transaction.find("config_band", id, config, metric, points);
    if (!band) {
      throw HttpError(404, "sweep {} has no config {}", id, quote(config));
    }
    metrics.merge(band->at("metrics").get<std::set<std::string>>());
    band->erase("metrics");
    curves.push_back(std::move(*band));
  }
  return {Json{{"metric", metric}, {"metrics", metrics}, {"curves", curves}}};
}

Response get_curves(const Call& call) {
  Transaction transaction = call.services.database.begin();
  return {
      transaction.one("job_curves", find_job(call, transaction, call.subject), read_points(call))};
}

}  // namespace

Handlers leaderboard_handlers() {
  return {{"get_sweep_leaderboard", get_sweep_leaderboard},
          {"get_dataset_leaderboard", get_dataset_leaderboard},
          {"get_sample", get_sample},
          {"get_sweep_curves", get_sweep_curves},
          {"get_curves", get_curves}};
}

}  // namespace emosweep
