// What `emosweep export` needs to put a model folder together.

#include "common/files/model_folder.h"
#include "scheduler/api/rest/handlers.h"
#include "scheduler/api/rest/reports.h"

namespace emosweep {

Json describe_model(const Call& call, Transaction& transaction, const std::string& id) {
  const Json job = ask_of_job(call, transaction, "job", id);
  if (job.at("kind") != "train" || job.at("state") != "succeeded") {
    throw HttpError(409,
                    "only a train job that has succeeded has a model; job {} is of kind {} and {}",
                    id, job.at("kind").get<std::string>(), job.at("state").get<std::string>());
  }
  if (job.at("logged") == true) {
    throw HttpError(409, "job {} was logged through MLflow, so it has artifacts and no model", id);
  }
  if (!job.at("outputs").contains(file_name::weights)) {
    throw HttpError(410,
                    "the weights of job {} were deleted when a better job had ended; `emosweep "
                    "show {} --spec` prints a file that trains it again, and a sweep with "
                    "`keep_weights: all` keeps every job's",
                    id, id);
  }
  const Json origin = transaction.one("job_origin", id);
  Json stored = origin.at("files");
  stored.update(job.at("outputs"));

  const Json& details = job.at("details");
  ModelCard card{
      .model = job.at("model"),
      .settings = job.at("settings"),
      .precision = details.at("precision"),
      .provenance = {{"sweep", origin.at("sweep")}, {"encoders", origin.at("encoders")}}};
  card.set_dataset(origin.at("dataset"));
  card.provenance.update({{"job", job.at("id")},
                          {"variant", job.at("variant")},
                          {"seed", job.at("seed")},
                          {"best_epoch", details.at("best_epoch")},
                          {"metrics", job.at("metrics")}});
  Json files;
  for (const auto& entry : card.files()) {
    files[entry.first] = stored.at(entry.first);
  }
  return {{"card", card}, {"files", files}, {"warnings", card.warnings()}};
}

namespace {

Response get_job_model(const Call& call) {
  Transaction transaction = call.services.database.begin();
  return {describe_model(call, transaction, call.subject)};
}

Response get_sweep_model(const Call& call) {
  Transaction transaction = call.services.database.begin();
  const SweepId id = find_sweep(call, transaction, call.subject);
  const auto report = make_report({load_results(transaction, id, {})}, {}).front();
  const ReportSweep& sweep = report.sweeps.front();
  const ReportRow* best = nullptr;
  for (const ReportRow& row : report.rows) {
    if (row.validation_mean &&
        (best == nullptr ||
         sweep.objective.prefers(*row.validation_mean, *best->validation_mean))) {
      best = &row;
    }
  }
  if (best == nullptr) {
    throw HttpError(409, "no train job of sweep {} has succeeded, but for any of pruned configs",
                    id);
  }
  Json model = describe_model(call, transaction, fmt::to_string(*best->best_job));
  if (!sweep.has_ended) {
    model["warnings"].push_back("the sweep has not ended, so this is only its best so far");
  }
  return {std::move(model)};
}

}  // namespace

Handlers model_handlers() {
  return {{"get_job_model", get_job_model}, {"get_sweep_model", get_sweep_model}};
}

}  // namespace emosweep
