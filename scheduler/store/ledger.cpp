#include "scheduler/store/ledger.h"

#include "common/base/overloaded.h"
#include "common/base/words.h"

namespace emosweep {

EMOSWEEP_JSON(Sweep, id, priority, ranks, device, precision, owner, max_parallel, paused,
              has_succeeded)
EMOSWEEP_JSON(Setbacks, crashes, delays, squeeze)
EMOSWEEP_JSON(Job, id, sweep, attempts, needs, recipe, memory, files, setbacks)
EMOSWEEP_JSON(KnownWorker, id, incarnation, capacity, is_drained, files)
EMOSWEEP_JSON(FeaturesKey, recipe, precision)
EMOSWEEP_JSON(Share, worker, placement)
EMOSWEEP_JSON(Snapshot::Features, key, job)
EMOSWEEP_JSON(NewSweep::Row, name, project, dataset, definition, objective, variants, encoders,
              warnings, priority, ranks, device, precision, owner, max_parallel, keeps_all_weights,
              idempotency_key)
EMOSWEEP_JSON(NewSweep::Encoding, digest, settings, inputs, memory)
EMOSWEEP_JSON(NewSweep::Config, digest, model, settings, variants, inputs, memory, encoding)

namespace {

template <typename T>
std::vector<T> as(std::vector<Json> rows) {
  return Json(std::move(rows)).get<std::vector<T>>();
}

// Each statement checks that what is stored is what the core believed.
void store(Transaction& transaction, std::span<const Change> changes) {
  const Overloaded statement{
      [&](const PinSweep& pin) {
        transaction.one("sweep_pin", pin.sweep, pin.device, pin.precision);
      },
      [&](const StartAttempt& start) {
        const auto& [job, number] = start.shares.front().placement.attempt;
        transaction.one("attempt_start", job, number, start.shares);
      },
      [&](const PauseSweep& pause) { transaction.one("sweep_pause", pause.sweep, pause.reason); },
      [&](const DrainWorker& drain) {
        transaction.one("worker_drain", drain.worker, drain.is_drained);
      },
      [&](const RequeueJob& requeue) {
        transaction.one("job_requeue", requeue.lost.job, requeue.lost.number, requeue.reason,
                        requeue.setbacks);
      },
      [&](const EndJobs& end) {
        if (transaction.rows("jobs_end", end.jobs, end.state, end.reason).size() !=
            end.jobs.size()) {
          throw Error("a job was ended twice");
        }
      },
      [&](const ReuseFeatures& reuse) {
        transaction.one("job_reuse_features", reuse.job, reuse.from);
      }};
  for (const Change& change : changes) {
    std::visit(statement, change);
  }
}

SweepQueued load_sweep(Transaction& transaction, SweepId id) {
  return {transaction.one("load_sweeps", id), as<Job>(transaction.rows("load_jobs", id))};
}

}  // namespace

Snapshot Ledger::load() {
  database_.keep_claim();
  Transaction transaction = database_.begin();
  Snapshot snapshot{.epoch = transaction.one("epoch_raise"),
                    .sweeps = as<Sweep>(transaction.rows("load_sweeps", nullptr)),
                    .jobs = as<Job>(transaction.rows("load_jobs", nullptr)),
                    .workers = as<KnownWorker>(transaction.rows("load_workers", nullptr)),
                    .running = as<Share>(transaction.rows("load_running")),
                    .features = as<Snapshot::Features>(transaction.rows("load_features"))};
  transaction.commit();
  epoch_ = snapshot.epoch;
  return snapshot;
}

void Ledger::commit(std::span<const Change> changes) {
  if (changes.empty()) {
    return;
  }
  change([&](Transaction& transaction) { store(transaction, changes); });
}

void Ledger::change(const std::function<void(Transaction&)>& work) {
  Transaction transaction = database_.begin();
  hold_epoch(transaction);
  work(transaction);
  transaction.commit();
}

std::variant<SweepQueued, SweepId> Ledger::add_sweep(const NewSweep& sweep) {
  const NewSweep::Row& row = sweep.row;
  Transaction transaction = database_.begin();
  hold_epoch(transaction);
  if (const auto earlier =
          transaction.find("sweep_by_key", row.idempotency_key, row.definition, row.owner)) {
    if (earlier->at("is_same") == false) {
      throw InputError("the idempotency key {} was used for another sweep file",
                       quote(*row.idempotency_key));
    }
    return earlier->at("id").get<SweepId>();
  }
  const auto inserted = transaction.find("sweep_insert", row, row.dataset_digest);
  if (!inserted) {
    throw InputError("the dataset {} has just been removed", quote(row.dataset));
  }
  const auto id = inserted->get<SweepId>();
  transaction.rows("encode_jobs_insert", id, sweep.encodings);
  transaction.rows("train_jobs_insert", id, sweep.configs, sweep.seeds);
  SweepQueued queued = load_sweep(transaction, id);
  transaction.commit();
  return queued;
}

std::optional<SweepQueued> Ledger::retry(SweepId sweep) {
  Transaction transaction = database_.begin();
  hold_epoch(transaction);
  const auto retried = Json(transaction.rows("jobs_retry", sweep)).get<std::set<JobId>>();
  if (retried.empty()) {
    return std::nullopt;
  }
  SweepQueued queued = load_sweep(transaction, sweep);
  std::erase_if(queued.jobs, [&](const Job& job) { return !retried.contains(job.id); });
  transaction.commit();
  return queued;
}

std::vector<Digest> Ledger::remove_dataset(const std::string& name) {
  Transaction transaction = database_.begin();
  hold_epoch(transaction);
  if (const auto busy = transaction.find("dataset_unfinished_sweep", name)) {
    throw InputError("sweep {} is still using the dataset {}; wait for it, or cancel it",
                     busy->get<SweepId>(), quote(name));
  }
  const auto files = as<Digest>(transaction.rows("dataset_own_files", name));
  transaction.rows("features_forget", name);
  transaction.rows("dataset_remove", name);
  transaction.commit();
  return files;
}

void Ledger::add_worker(const JoinRequest& request, TokenId token,
                        const std::function<std::vector<Change>(const KnownWorker&)>& decide) {
  Transaction transaction = database_.begin();
  hold_epoch(transaction);
  const auto id = transaction.find("worker_join", request.public_key, request.name,
                                   request.incarnation, request.capacity, token);
  if (!id) {
    throw InputError("another worker has joined with this one's key; give each its own --dir");
  }
  store(transaction, decide(transaction.one("load_workers", *id)));
  transaction.commit();
}

void Ledger::hold_epoch(Transaction& transaction) const {
  if (!transaction.find("epoch_hold", epoch_)) {
    throw Superseded();
  }
}

}  // namespace emosweep
