#include "scheduler/api/planner.h"

#include <algorithm>
#include <set>
#include <utility>

#include "common/spec/catalogue.h"

namespace emosweep {
namespace {

Digest digest_of(const std::string& model, const Settings& settings, const Files& inputs) {
  return Digest::of(dump_json(Json::array({model, settings, inputs})));
}

// A search compares configs as they finish, so each has its seeds run together. Any other sweep
// goes seed by seed, so that a first whole table is ready early.
bool is_steered(const SweepFile& file) {
  return file.search.method == Method::bayes || file.search.limits.is_any();
}

}  // namespace

Planner::Planner(const Services& services, SweepFile file, const Json& dataset,
                 std::span<const Trial> trials, std::map<std::string, std::string> revisions)
    : services_(services),
      file_(std::move(file)),
      trials_(trials),
      revisions_(std::move(revisions)),
      context_{dataset, [this](const std::string& name) { return find_encoder(name); }} {
  file_.check_dataset(dataset.at("digest"));
}

EncoderShape Planner::find_encoder(const std::string& name) {
  if (const auto pin = file_.pinned_encoders.find(name); pin != file_.pinned_encoders.end()) {
    revisions_.try_emplace(name, pin->second.text());
  }
  const NamedEncoder& encoder =
      encoders_.try_emplace(name, services_, name, revisions_[name]).first->second;
  revisions_[name] = encoder.revision();
  file_.check_encoder(name, encoder.revision());
  return encoder.shape();
}

Plan Planner::plan(std::vector<Config> known) {
  Plan plan = plan_sweep(file_, context_, std::move(known));
  // Whichever a search may come to later is pinned and fetched now.
  const auto names = std::ranges::find(file_.parameters, "encoder.name", &Parameter::name);
  if (plan.upcoming > 0 && names != file_.parameters.end()) {
    for (const SettingValue& name : names->values) {
      if (is_roberta(std::get<std::string>(name))) {
        find_encoder(std::get<std::string>(name));
      }
    }
  }
  return plan;
}

Edition Planner::edition(const Plan& plan) const {
  Edition edition{.file = file_.document.to_yaml(),
                  .definition = file_.document.to_json(),
                  .encoders = revisions_,
                  .warnings = plan.warnings};
  std::ranges::transform(file_.variants, std::back_inserter(edition.variants), &Variant::name);
  if (is_steered(file_)) {
    edition.strategy = {plan.objective, file_.search.limits, plan.budgets};
  }
  return edition;
}

std::vector<NewJobs::Training> Planner::find_missing(std::span<const Config> configs) const {
  std::set<std::pair<std::size_t, std::int64_t>> present;
  std::set<std::size_t> pruned;
  for (std::size_t index = 0; index < trials_.size(); ++index) {
    for (const Trial::Seed& seed : trials_[index].seeds) {
      if (seed.state == JobState::pruned) {
        pruned.insert(index);
      } else if (seed.state != JobState::cancelled) {
        present.emplace(index, seed.number);
      }
    }
  }
  std::vector<NewJobs::Training> missing;
  for (const std::int64_t seed : file_.seeds) {
    for (std::size_t index = 0; index < configs.size(); ++index) {
      if (!pruned.contains(index) && !present.contains({index, seed})) {
        missing.push_back({index, seed});
      }
    }
  }
  if (is_steered(file_)) {
    std::ranges::stable_sort(missing, {}, &NewJobs::Training::config);
  }
  return missing;
}

NewJobs Planner::prepare_jobs(std::vector<Config> configs,
                              std::vector<NewJobs::Training> trainings) const {
  const Files dataset{{file_name::dataset, context_.dataset.at("digest").get<Digest>()}};
  std::map<std::string, Files> with_encoder{{std::string(ngrams_encoder), dataset}};
  if (const Json& vectors = context_.dataset.at("vectors"); !vectors.is_null()) {
    Files& imported = with_encoder[std::string(imported_encoder)] = dataset;
    imported[file_name::features] = vectors.at("digest").get<Digest>();
  }
  for (const auto& [name, encoder] : encoders_) {
    with_encoder[name] = encoder.files();
    with_encoder[name].insert(dataset.begin(), dataset.end());
  }

  NewJobs jobs{.trainings = std::move(trainings)};
  std::map<Settings, Digest> encodings;
  std::map<std::size_t, std::size_t> places;
  const auto place = [&](std::size_t index) {
    if (places.try_emplace(index, jobs.configs.size()).second) {
      auto& [model, settings, variants, encoding, memory] = configs[index];
      const Files& read = with_encoder.at(settings.text("encoder.name"));
      const Files& inputs = encoding ? dataset : read;
      if (encoding && !encodings.contains(encoding->settings)) {
        const Digest digest = digest_of("", encoding->settings, read);
        encodings.emplace(encoding->settings, digest);
        jobs.encodings.push_back({digest, encoding->settings, read, encoding->memory});
      }
      jobs.configs.push_back(
          {digest_of(model->name, settings, inputs), model->name, std::move(settings), variants,
           inputs, memory,
           encoding ? std::optional(encodings.at(encoding->settings)) : std::nullopt});
    }
    return places.at(index);
  };
  for (NewJobs::Training& training : jobs.trainings) {
    training.config = place(training.config);
  }
  for (std::size_t index = 0; index < trials_.size(); ++index) {
    if (configs[index].variants != trials_[index].variants) {
      place(index);
    }
  }
  return jobs;
}

std::vector<Config> configs_of(std::span<const Trial> trials) {
  std::vector<Config> configs;
  for (const Trial& trial : trials) {
    const auto model = std::ranges::find(model_specs(), trial.model, &ModelSpec::name);
    configs.push_back({&*model, trial.settings, trial.variants});
  }
  return configs;
}

}  // namespace emosweep
