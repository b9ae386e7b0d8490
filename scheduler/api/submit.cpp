#include <map>

#include "common/base/words.h"
#include "common/spec/plan.h"
#include "scheduler/api/call.h"
#include "scheduler/api/encoders.h"

namespace emosweep {
namespace {

Json dataset_of(const SweepFile& file, const Call& call) {
  const Field& name = file.document.require("dataset");
  Transaction transaction = call.services.database.begin();
  if (transaction.one("sees_project", call.caller.user, file.project) == false) {
    throw HttpError(403, "the project {} is limited to its members", quote(file.project));
  }
  try {
    return find_dataset(call, transaction, name.text());
  } catch (const HttpError& error) {
    name.refuse("{}", error.what());
  }
}

Digest digest_of(const std::string& model, const Settings& settings, const Files& inputs) {
  return Digest::of(dump_json(Json::array({model, settings, inputs})));
}

class Submission {
 public:
  explicit Submission(const Call& call)
      : services_(call.services),
        owner_(call.caller.user),
        file_(read_sweep_file(call.request.body, call.text("file").value_or("sweep"),
                              call.texts("set"))),
        dataset_(dataset_of(file_, call)) {
    const auto encoder_shape = [&](const std::string& name) {
      return encoders_.try_emplace(name, services_, name).first->second.shape();
    };
    plan_ = plan_sweep(file_, {dataset_, encoder_shape});
  }

  Json preview() const {
    Json jobs = Json::array();
    for (const std::int64_t seed : plan_.seeds) {
      for (const Config& config : plan_.configs) {
        jobs.push_back({{"variant", config.variants.front()},
                        {"variants", config.variants},
                        {"model", config.model->name},
                        {"memory_mib", config.memory.mib},
                        {"seed", seed},
                        {"settings", config.settings}});
      }
    }
    return {{"name", file_.name},
            {"objective", plan_.objective},
            {"warnings", plan_.warnings},
            {"count", plan_.seeds.size() * plan_.configs.size()},
            {"upcoming", 0},
            {"jobs", std::move(jobs)}};
  }

  // Fetches the encoders' weights.
  NewSweep complete(const std::optional<std::string>& idempotency_key) const {
    NewSweep sweep{.row = row(idempotency_key), .seeds = plan_.seeds};
    const Files dataset{{file_name::dataset, dataset_.at("digest").get<Digest>()}};
    std::map<std::string, Files> with_encoder{{std::string(ngrams_encoder), dataset}};
    if (const Json& vectors = dataset_.at("vectors"); !vectors.is_null()) {
      Files& imported = with_encoder[std::string(imported_encoder)] = dataset;
      imported[file_name::features] = vectors.at("digest").get<Digest>();
    }
    for (const auto& [name, encoder] : encoders_) {
      with_encoder[name] = encoder.files();
      with_encoder[name].insert(dataset.begin(), dataset.end());
    }
    for (const auto& [settings, memory] : plan_.encodings) {
      const Files& inputs = with_encoder.at(settings.text("encoder.name"));
      sweep.encodings.push_back({digest_of("", settings, inputs), settings, inputs, memory});
    }
    for (const auto& [model, settings, variants, encoding, memory] : plan_.configs) {
      const Files& inputs = encoding ? dataset : with_encoder.at(settings.text("encoder.name"));
      sweep.configs.push_back(
          {digest_of(model->name, settings, inputs), model->name, settings, variants, inputs,
           memory, encoding ? std::optional(sweep.encodings[*encoding].digest) : std::nullopt});
    }
    return sweep;
  }

 private:
  NewSweep::Row row(const std::optional<std::string>& idempotency_key) const {
    NewSweep::Row row{.name = file_.name,
                      .project = file_.project,
                      .dataset = dataset_.at("name"),
                      .dataset_digest = dataset_.at("digest").get<Digest>(),
                      .definition = file_.document.to_json(),
                      .objective = plan_.objective,
                      .warnings = plan_.warnings,
                      .priority = file_.priority,
                      .ranks = file_.ranks,
                      .device = file_.device,
                      .precision = plan_.precision,
                      .owner = owner_,
                      .max_parallel = file_.max_parallel,
                      .keeps_all_weights = file_.keeps_all_weights,
                      .idempotency_key = idempotency_key};
    for (const Variant& variant : file_.variants) {
      row.variants.push_back(variant.name);
    }
    for (const auto& [name, encoder] : encoders_) {
      row.encoders[name] = encoder.revision();
    }
    return row;
  }

  const Services& services_;
  UserId owner_;
  SweepFile file_;
  Json dataset_;
  std::map<std::string, NamedEncoder> encoders_;
  Plan plan_;
};

Response submit_sweep(const Call& call) {
  const auto key = call.request.header("idempotency-key");
  if (key) {
    check_name(*key);
  }
  const Submission submission(call);
  if (call.flag("dry_run")) {
    return {submission.preview()};
  }
  const SweepId id = call.services.control.submit(submission.complete(key));
  Json sweep = call.services.database.begin().one("sweep", id);
  // A larger worker may still join, so this is no refusal.
  if (const auto largest = call.services.database.begin().find("largest_job", id)) {
    const auto job = largest->get<JobId>();
    if (const Wait wait = call.services.control.why_waiting({job}).front(); wait.outgrows_workers) {
      sweep["warnings"].push_back(fmt::format("job {} stays queued: it {}", job, wait.reason));
    }
  }
  return {std::move(sweep), 201};
}

}  // namespace

Handlers submission_handlers() {
  return {{"submit_sweep", submit_sweep}};
}

}  // namespace emosweep
