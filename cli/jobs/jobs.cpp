// jobs, show, logs, predictions

#include <chrono>
#include <cstdio>
#include <thread>

#include "cli/connection.h"
#include "cli/jobs/commands.h"
#include "cli/jobs/job_views.h"
#include "cli/output.h"
#include "common/base/table.h"
#include "common/spec/field.h"

namespace emosweep::cli {
namespace {

std::string state_of(const Json& job) {
  if (job["state"] == "running" && job["logged"] == true) {
    return "running, last heard " + moment(job["heard_at"]);
  }
  return job["state"] == "running"
             ? fmt::format("running {:.0f}%", 100 * job["progress"].get<double>())
             : plain(job["state"]);
}

std::string values_table(const std::string& kind, const Json& values) {
  Table table({kind, "value"});
  for (const auto& [name, value] : values.items()) {
    table.add({name, plain(value)});
  }
  return table.text();
}

std::string class_table(const Json& analysis) {
  Table table({"test class", "precision", "recall", "f1", "support"});
  for (const std::string& label : analysis["labels"].get<std::vector<std::string>>()) {
    const Json& scores = analysis["classes"][label];
    table.add({label, score("", scores["precision"]), score("", scores["recall"]),
               score("", scores["f1"]), plain(scores["support"])});
  }
  return table.text();
}

std::string window_table(const Json& windows) {
  Table table({"test window", "chosen", "first", "mean weight"});
  for (const Json& use : windows) {
    table.add({plain(use["window"]), plain(use["chosen"]), plain(use["first"]),
               score("", use["mean_weight"])});
  }
  return table.text();
}

std::string history_table(const Json& history) {
  Table table({"attempt", "worker", "started", "reason"});
  for (const Json& attempt : history) {
    table.add({plain(attempt["attempt"]), attempt["worker"], moment(attempt["started_at"]),
               plain(attempt["reason"])});
  }
  return table.text();
}

std::string provenance_table(const Json& provenance) {
  Table table({"made with", ""});
  if (const Json& dataset = provenance["dataset"]; !dataset.is_null()) {
    table.add({"dataset " + plain(dataset["name"]), dataset["digest"]});
  }
  for (const char* key : {"features", "build", "hardware"}) {
    if (const Json value = provenance.value(key, Json()); !value.is_null()) {
      table.add({key, value});
    }
  }
  for (const char* key : {"encoders", "libraries"}) {
    for (const Json versions = provenance.value(key, Json());
         const auto& entry : versions.items()) {
      table.add({entry.key(), entry.value()});
    }
  }
  return table.text();
}

}  // namespace

void jobs(const std::string& sweep, bool json) {
  const HttpClient api = connect();
  const Json all = api.get("/jobs", {{"sweep", sweep}});
  if (json) {
    print_json(all);
    return;
  }
  const std::string metric = api.get(sweep_path(plain(all.at(0)["sweep"])))["objective"]["metric"];
  const std::vector<std::string> searched = searched_settings(all);
  Table table({"job", "kind", "state", "variant", "seed", "settings", metric, "time", "reason"});
  for (const Json& job : all) {
    table.add({plain(job["id"]), job["kind"], state_of(job), plain(job["variant"]),
               plain(job["seed"]), list_settings(job["settings"], searched),
               score(metric, job["metrics"].value(metric, Json())), duration(job["seconds"]),
               job["reason"].is_null() ? "" : fmt::format("{:.160}", plain(job["reason"]))});
  }
  print_line(table.text());
}

void show(const std::string& job, bool json) {
  const HttpClient api = connect();
  const Json found = api.get(job_path(job));
  if (json) {
    print_json(found);
    return;
  }
  const Json& details = found["details"];
  std::vector<std::string> parts{
      fmt::format("{} of sweep {}: {}{}", name_job(found), plain(found["sweep"]), state_of(found),
                  found["reason"].is_null() ? "" : ": " + plain(found["reason"]))};
  parts.push_back(values_table("setting", found["settings"]));
  const bool is_logged = found["logged"];
  parts.push_back(is_logged ? "logged through MLflow as " + plain(found["name"])
                            : provenance_table(found["provenance"]));
  if (!is_logged && !found["history"].empty()) {
    parts.push_back(history_table(found["history"]));
  }
  if (details.contains("best_epoch")) {
    parts.push_back(describe_training(details));
  }
  if (!found["metrics"].empty()) {
    parts.push_back(is_logged ? values_table("metric", found["metrics"])
                              : metrics_table(found["metrics"]));
  }
  if (details.contains("test")) {
    parts.push_back(class_table(details["test"]));
    if (details["test"].contains("windows")) {
      parts.push_back(window_table(details["test"]["windows"]));
    }
  }
  if (!is_logged && (found["state"] == "failed" || found["state"] == "diverged")) {
    parts.push_back(end_of_log(api, found));
  }
  print_line(fmt::to_string(fmt::join(parts, "\n\n")));
  print_warnings(found["warnings"]);
}

void show_spec(const std::string& job, bool json) {
  const Json spec = connect().get(job_path(job) + "/spec");
  const std::string file = spec["file"];
  json ? print_json(Field::parse(file, "spec").to_json()) : fmt::print("{}", printable(file));
}

void logs(const std::string& job, bool follow, bool json) {
  const HttpClient api = connect();
  Json all = Json::array();
  Json last{{"attempt", 1}, {"number", 0}};
  while (true) {
    const Json page = api.get(job_path(job) + "/log", {{"attempt", plain(last["attempt"])},
                                                       {"after", plain(last["number"])}});
    for (const Json& entry : page["lines"]) {
      if (json) {
        all.push_back(entry);
      } else if (entry["attempt"] != last["attempt"]) {
        print_line(
            fmt::format("--- attempt {} ---\n{}", plain(entry["attempt"]), plain(entry["line"])));
      } else {
        print_line(plain(entry["line"]));
      }
      last = entry;
    }
    if (page["lines"].empty()) {
      if (!follow || (page["state"] != "queued" && page["state"] != "running")) {
        break;
      }
      std::fflush(stdout);
      std::this_thread::sleep_for(std::chrono::milliseconds(250));
    }
  }
  if (json) {
    print_json(all);
  }
}

void predictions(const std::string& job, const std::string& split, bool json) {
  const Json rows = connect().get(job_path(job) + "/predictions", {{"split", split}});
  if (json) {
    print_json(rows);
  } else {
    fmt::print("{}", predictions_csv(rows));
  }
}

}  // namespace emosweep::cli
