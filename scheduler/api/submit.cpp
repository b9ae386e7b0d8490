#include <map>
#include <mutex>

#include <spdlog/spdlog.h>

#include "common/files/encoder.h"
#include "common/spec/plan.h"
#include "scheduler/api/call.h"

namespace emosweep {
namespace {

Json find_dataset(Database& database, const Field& name) {
  Transaction transaction = database.begin();
  if (const auto found = transaction.find("datasets", name.text())) {
    return *found;
  }
  std::vector<std::string> names;
  for (const Json& dataset : transaction.rows("datasets", nullptr)) {
    names.push_back(dataset.at("name"));
  }
  name.refuse(
      "there is no dataset {}; {}", name.describe(),
      names.empty() ? "add it with `emosweep dataset add NAME PATH`" : suggest(name.text(), names));
}

Files store_encoder(const Services& services, const std::string& name, const HubEncoder& encoder) {
  // So that two sweeps do not fetch the same gigabyte at once.
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  if (const auto known =
          services.database.begin().find("encoder_files", name, encoder.revision())) {
    return known->get<Files>();
  }
  spdlog::info("fetching the encoder {}", name);
  Files files;
  for (const char* file : file_name::encoder) {
    files[file] = services.files.copy_in(encoder.file(file), services.scratch);
  }
  Transaction transaction = services.database.begin();
  transaction.rows("encoder_insert", name, encoder.revision(), files);
  transaction.commit();
  return files;
}

Digest digest_of(const std::string& model, const Settings& settings, const Files& inputs) {
  return Digest::of(dump_json(Json::array({model, settings, inputs})));
}

class Submission {
 public:
  explicit Submission(const Call& call)
      : services_(call.services),
        file_(read_sweep_file(call.request.body, call.text("file").value_or("sweep"),
                              call.texts("set"))),
        dataset_(find_dataset(services_.database, file_.document.require("dataset"))) {
    const auto encoder_width = [&](const std::string& name) {
      return encoders_.try_emplace(name, name, services_.stop).first->second.width();
    };
    plan_ = plan_sweep(
        file_, {!dataset_.at("neutral").is_null(), dataset_.at("usual_metric"), encoder_width});
  }

  Json preview() const {
    Json jobs = Json::array();
    for (const std::int64_t seed : plan_.seeds) {
      for (const Config& config : plan_.configs) {
        jobs.push_back({{"variant", config.variants.front()},
                        {"variants", config.variants},
                        {"model", config.model},
                        {"seed", seed},
                        {"settings", config.settings}});
      }
    }
    return {{"name", file_.name},
            {"objective", plan_.objective},
            {"warnings", plan_.warnings},
            {"jobs", std::move(jobs)}};
  }

  // Fetches the encoders' weights.
  NewSweep complete(const std::optional<std::string>& idempotency_key) const {
    NewSweep sweep{.row = row(idempotency_key), .seeds = plan_.seeds};
    const Files dataset{{file_name::dataset, dataset_.at("digest").get<Digest>()}};
    for (const Settings& settings : plan_.encodings) {
      Files inputs = dataset;
      if (const auto found = encoders_.find(settings.text("encoder.name"));
          found != encoders_.end()) {
        inputs.merge(store_encoder(services_, found->first, found->second));
      }
      sweep.encodings.push_back({digest_of("", settings, inputs), settings, inputs});
    }
    for (const auto& [model, settings, variants, encoding] : plan_.configs) {
      sweep.configs.push_back({digest_of(model, settings, dataset), model, settings, variants,
                               dataset, sweep.encodings[encoding].digest});
    }
    return sweep;
  }

 private:
  NewSweep::Row row(const std::optional<std::string>& idempotency_key) const {
    NewSweep::Row row{.name = file_.name,
                      .project = file_.project,
                      .dataset = dataset_.at("name"),
                      .definition = file_.document.to_json(),
                      .objective = plan_.objective,
                      .warnings = plan_.warnings,
                      .priority = file_.priority,
                      .ranks = file_.ranks,
                      .device = file_.device,
                      .precision = plan_.precision,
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
  SweepFile file_;
  Json dataset_;
  std::map<std::string, HubEncoder> encoders_;
  Plan plan_;
};

}  // namespace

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
  return {call.services.database.begin().one("sweep", id), 201};
}

}  // namespace emosweep
