#include "cli/jobs/job_views.h"

#include <map>
#include <set>

#include "cli/connection.h"
#include "cli/output.h"
#include "common/base/table.h"
#include "common/base/words.h"

namespace emosweep::cli {

std::string name_job(const Json& job) {
  const std::string detail =
      job["kind"] == "encode"
          ? "encode"
          : fmt::format("{}, seed {}", plain(job["variant"]), plain(job["seed"]));
  return fmt::format("job {} ({})", plain(job["id"]), detail);
}

std::vector<std::string> searched_settings(const Json& jobs) {
  std::map<std::pair<std::string, std::string>, Json> first_values;
  std::set<std::string> names;
  for (const Json& job : jobs) {
    for (const auto& [name, value] : job["settings"].items()) {
      const auto first = first_values.try_emplace({plain(job["variant"]), name}, value).first;
      if (first->second != value) {
        names.insert(name);
      }
    }
  }
  return {names.begin(), names.end()};
}

std::string metrics_table(const Json& metrics) {
  std::set<std::string> names;
  for (const auto& entry : metrics.items()) {
    names.insert(entry.key().substr(entry.key().find('.') + 1));
  }
  Table table({"metric", "train", "validation", "test"});
  for (const std::string& name : names) {
    const auto of = [&](const char* split) {
      return score(name, metrics.value(split + name, Json()));
    };
    table.add({name, of("train."), of("validation."), of("test.")});
  }
  return table.text();
}

std::string describe_training(const Json& details) {
  return fmt::format("best epoch {} of {}; {} of training on {} in {} with {}",
                     plain(details["best_epoch"]), plain(details["epochs"]),
                     duration(details["train_seconds"]), plain(details["device"]),
                     plain(details["precision"]), count_of(details["ranks"], "rank"));
}

std::string list_windows(const std::vector<ChosenWindow>& windows) {
  std::string text;
  for (const auto& [window, weight] : windows) {
    text += fmt::format("{}{}={:.3f}", text.empty() ? "" : " ", window, weight);
  }
  return text;
}

std::string predictions_csv(const Json& rows) {
  const bool has_windows = rows.at(0).contains("windows");
  Table::Row header{"dialogue", "turn", "speaker", "gold", "predicted", "windows"};
  header.resize(header.size() - (has_windows ? 0 : 1));
  Table table(header);
  for (const Json& row : rows) {
    Table::Row cells{row["dialogue"], plain(row["turn"]), row["speaker"],
                     row["gold"].is_null() ? "" : plain(row["gold"]), row["predicted"]};
    if (has_windows) {
      cells.push_back(list_windows(row["windows"]));
    }
    table.add(std::move(cells));
  }
  return table.csv();
}

std::string end_of_log(const HttpClient& api, const Json& job) {
  const Json log = api.get(job_path(plain(job["id"])) + "/log", {{"tail", "15"}});
  std::string text = log["lines"].empty() ? "Its log is empty." : "The end of its log:";
  for (const Json& entry : log["lines"]) {
    text += "\n  " + plain(entry["line"]);
  }
  return text;
}

}  // namespace emosweep::cli
