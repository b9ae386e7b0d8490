#include "scheduler/api/mlflow/as_job.h"

#include <algorithm>
#include <cmath>

#include "common/base/words.h"
#include "common/files/digest.h"
#include "common/job/dataset.h"
#include "common/metrics/confusion.h"
#include "scheduler/store/points.h"

namespace emosweep::mlflow {
namespace {

bool is_name(const std::string& text) {
  try {
    check_name(text);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

// A tag comes before a param, since it can be put right later. What cannot be a name says nothing.
std::optional<std::string> said(const Run& run, const std::string& key) {
  for (const Texts* texts : {&run.tags, &run.params}) {
    if (const auto found = texts->find(key); found != texts->end() && is_name(found->second)) {
      return found->second;
    }
  }
  return std::nullopt;
}

std::string model_of(const Run& run) {
  return said(run, "model").value_or("logged");
}

// MLflow's clients send every param as Python prints it.
Json as_setting(const std::string& text) {
  if (const auto whole = parse_number<std::int64_t>(text)) {
    return *whole;
  }
  if (const auto real = parse_number<double>(text); real && std::abs(*real) < 0x1p63) {
    return *real;
  }
  if (text == "True" || text == "true" || text == "False" || text == "false") {
    return text.ends_with("rue");
  }
  return text;
}

bool is_named_like_ours(std::string_view metric) {
  static const std::vector<std::string> ours = metric_names(/*has_neutral=*/true);
  const std::size_t dot = metric.find('.');
  return dot != std::string_view::npos &&
         std::ranges::contains(names_of(Split{}), metric.substr(0, dot)) &&
         std::ranges::contains(ours, metric.substr(dot + 1));
}

Json settings_of(const Run& run) {
  Json settings = Json::object();
  for (const auto& [key, value] : run.params) {
    // Leaderboards keep settings and metrics under one set of names.
    if (!is_named_like_ours(key)) {
      settings[key] = as_setting(value);
    }
  }
  for (const char* key : {"dataset", "sweep", "model", "variant", "seed"}) {
    settings.erase(key);
  }
  return settings;
}

struct Scores {
  std::map<std::string, double> metrics;
  std::vector<std::string> warnings;
  std::optional<std::string> divergence;
};

Scores scores_of(const Run& run) {
  Scores scores;
  for (const auto& [name, last] : run.metrics) {
    const bool is_ours = is_named_like_ours(name);
    if (is_ours && !is_tame(last.value)) {
      scores.divergence = fmt::format("its last {} is {}", name, last.value);
    } else if (is_ours && !name.ends_with("loss") && (last.value < 0 || last.value > 1)) {
      scores.warnings.push_back(
          fmt::format("{} is left out: it is {}, not a fraction from 0 to 1", name, last.value));
    } else if (is_tame(last.value)) {
      scores.metrics[name] = last.value;
    }
  }
  return scores;
}

// With the reason for it.
std::pair<const char*, std::optional<std::string>> state_of(Status status, const Scores& scores) {
  switch (status) {
    case Status::finished:
      return {scores.divergence ? "diverged" : "succeeded", scores.divergence};
    case Status::failed:
      return {"failed", "its client said that it failed"};
    case Status::killed:
      return {"cancelled", "its client said that it was killed"};
    default:
      return {"running", std::nullopt};
  }
}

}  // namespace

Heading heading_of(const Run& run) {
  Heading heading{.sweep = said(run, "sweep"),
                  .variant = said(run, "variant").value_or(model_of(run))};
  for (const Json& input : run.inputs) {
    heading.mentioned.push_back(input.at("dataset").at("name"));
  }
  const auto dataset = said(run, "dataset");
  heading.datasets = dataset ? std::vector{*dataset} : heading.mentioned;
  for (const Texts* texts : {&run.tags, &run.params}) {
    if (const auto found = texts->find("dataset"); found != texts->end()) {
      heading.mentioned.push_back(found->second);
    }
  }
  return heading;
}

Json as_job(const Run& run, const std::optional<std::string>& objective) {
  const Heading heading = heading_of(run);
  Scores scores = scores_of(run);
  if (!objective) {
    scores.warnings.push_back(
        heading.datasets.empty()
            ? "it is on no dataset's leaderboard: it has no param or tag 'dataset'"
            : fmt::format("it is on no dataset's leaderboard: there is no dataset {}",
                          quote(heading.datasets.front())));
  } else if (!scores.metrics.contains(*objective)) {
    scores.warnings.push_back("it is not ranked: it has no " + *objective);
  }
  const auto [state, reason] = state_of(run.status, scores);
  Json job{{"model", model_of(run)},
           {"variants", Json::array({heading.variant})},
           {"settings", settings_of(run)}};
  // Its variants may differ in code alone, so a variant is part of its config. Ours are digests of
  // an array, so none equals this one, and no sweep can reuse a logged result.
  job["config"] = Digest::of(dump_json(job));
  job.update({{"seed", parse_number<std::int64_t>(said(run, "seed").value_or("")).value_or(0)},
              {"state", state},
              {"reason", reason},
              {"metrics", scores.metrics},
              {"warnings", scores.warnings}});
  return job;
}

}  // namespace emosweep::mlflow
