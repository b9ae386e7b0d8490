#include "scheduler/api/mlflow/held_run.h"

#include "common/base/words.h"
#include "scheduler/api/mlflow/handlers.h"

namespace emosweep::mlflow {
namespace {

// Every write reads and stores all of it.
constexpr std::size_t most_run_bytes = 4 << 20;

}  // namespace

HeldRun::HeldRun(const Call& call, Transaction& transaction, const std::string& id, Purpose purpose)
    : transaction_(transaction) {
  const auto row = transaction.find("run_hold", parse_number<std::int64_t>(id), call.caller.user);
  if (!row) {
    find_run(call, transaction, id);
    throw HttpError(403, "run {} is a job that emosweep trains, which MLflow only reads", id);
  }
  if (purpose == Purpose::write ? row->at("owner") != call.caller.name
                                : !call.caller.may_change(*row)) {
    throw HttpError(403, "run {} is {}'s, and only its owner changes it", id,
                    row->at("owner").get<std::string>());
  }
  row->get_to(run);
  if (purpose == Purpose::write && run.is_deleted) {
    throw InputError("run {} is deleted; restore it first", id);
  }
  row->at("objective").get_to(objective_);
  // Only a run that is just being made has no name.
  if (!run.is_deleted && !run.name.empty()) {
    filed_under_ = heading_of(run);
  }
}

void HeldRun::save() {
  const std::string record = dump_json(run);
  if (record.size() > most_run_bytes) {
    throw InputError(
        "a run's params, tags and inputs have at most {} bytes in all; log the rest "
        "as artifacts",
        most_run_bytes);
  }
  transaction_.rows("run_save", record);
  if (run.is_deleted) {
    move(std::nullopt);
    return;
  }

  // A run keeps its dataset when that is removed, and finds one that is added later.
  const Heading heading = heading_of(run);
  bool moves = heading != filed_under_;
  if (objective_ ? filed_under_ && (heading.datasets != filed_under_->datasets ||
                                    heading.mentioned != filed_under_->mentioned)
                 : !heading.datasets.empty()) {
    transaction_.one("run_find_dataset", run.id, heading.datasets, heading.mentioned)
        .get_to(objective_);
    moves = moves || objective_;
  }
  if (moves) {
    move(heading);
  }
  transaction_.rows("run_job_write", run.id, as_job(run, objective_));
}

void HeldRun::move(const std::optional<Heading>& heading) {
  const Json left = transaction_.one("run_place", run.id);
  if (heading) {
    transaction_.rows("run_job_file", run.id, heading->sweep, heading->variant, objective_);
  } else {
    transaction_.rows("run_job_delete", run.id);
  }
  transaction_.rows("logged_sweep_tidy", left.at("sweep"), left.at("variant"));
}

}  // namespace emosweep::mlflow
