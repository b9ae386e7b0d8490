#include "scheduler/store/ledger.h"

#include <algorithm>
#include <ranges>

#include "common/base/overloaded.h"
#include "common/base/words.h"
#include "common/job/build.h"
#include "scheduler/store/array_text.h"

namespace emosweep {

EMOSWEEP_JSON(Sweep, id, priority, ranks, device, precision, owner, max_parallel, paused,
              has_succeeded)
EMOSWEEP_JSON(Setbacks, crashes, delays, squeeze)
EMOSWEEP_JSON(Twin, job, device, precision)
EMOSWEEP_JSON(Job, id, sweep, attempts, needs, encodes, memory, files, setbacks, twins)
EMOSWEEP_JSON(KnownWorker, id, incarnation, capacity, is_drained, files)
EMOSWEEP_JSON(FeaturesKey, digest, precision)
EMOSWEEP_JSON(Share, worker, placement)
EMOSWEEP_JSON(Snapshot::Features, key, job)
EMOSWEEP_JSON(ReuseResults::Pair, job, from)
EMOSWEEP_JSON(NewSweep, name, project, dataset, objective, method, keeps_all_weights, reuses,
              upcoming, idempotency_key)
EMOSWEEP_JSON(Edition, file, definition, variants, encoders, warnings, strategy)
EMOSWEEP_JSON(NewJobs::Encoding, digest, settings, inputs, memory)
EMOSWEEP_JSON(NewJobs::Config, digest, model, settings, variants, inputs, memory, encoding)
EMOSWEEP_JSON(NewJobs::Training, config, seed)

namespace {

template <typename T>
std::vector<T> as(std::vector<Json> rows) {
  return Json(std::move(rows)).get<std::vector<T>>();
}

// PostgreSQL takes the text as it is, and would refuse a NUL in it. A sweep file that has passed
// its checks has none in its names and settings.
std::string spell_array(auto&& items) {
  ArrayText array;
  for (const auto& item : items) {
    array.add(item);
  }
  return std::move(array).finish();
}

// Whether one statement can make both.
bool go_together(const Change& first, const Change& second) {
  return std::visit(Overloaded{[](const StartAttempt&, const StartAttempt&) { return true; },
                               [](const EndJobs& one, const EndJobs& other) {
                                 return one.state == other.state && one.reason == other.reason;
                               },
                               [](const auto&, const auto&) { return false; }},
                    first, second);
}

void start_attempts(Transaction& transaction, std::span<const Change> starts) {
  Json by_job;
  for (const Change& start : starts) {
    const std::vector<Share>& shares = std::get<StartAttempt>(start).shares;
    by_job[fmt::to_string(shares.front().placement.attempt.job)] = shares;
  }
  if (transaction.rows("attempts_start", std::move(by_job)).size() != starts.size()) {
    throw Error("a job was started that was not queued for that attempt");
  }
}

void end_jobs(Transaction& transaction, std::span<const Change> ends) {
  std::vector<JobId> jobs;
  for (const Change& end : ends) {
    jobs.append_range(std::get<EndJobs>(end).jobs);
  }
  const auto& first = std::get<EndJobs>(ends.front());
  transaction.rows("attempts_hold");
  if (transaction.rows("jobs_end", jobs, first.state, first.reason).size() != jobs.size()) {
    throw Error("a job was ended twice");
  }
}

// Each statement checks that what is stored is what the core believed.
void store_together(Transaction& transaction, std::span<const Change> changes) {
  const Overloaded statement{
      [&](const PinSweep& pin) {
        transaction.one("sweep_pin", pin.sweep, pin.device, pin.precision);
      },
      [&](const StartAttempt&) { start_attempts(transaction, changes); },
      [&](const VacateSlots& vacate) {
        transaction.rows("attempts_hold");
        transaction.one("share_vacate", vacate.attempt.job, vacate.attempt.number, vacate.worker);
      },
      [&](const PauseSweep& pause) { transaction.one("sweep_pause", pause.sweep, pause.reason); },
      [&](const CancelSweep& cancel) { transaction.rows("sweep_cancel", cancel.sweep); },
      [&](const DrainWorker& drain) {
        transaction.one("worker_drain", drain.worker, drain.is_drained);
      },
      [&](const RequeueJob& requeue) {
        transaction.rows("attempts_hold");
        transaction.one("job_requeue", requeue.lost.job, requeue.lost.number, requeue.reason,
                        requeue.setbacks);
      },
      [&](const EndJobs&) { end_jobs(transaction, changes); },
      [&](const ReuseFeatures& reuse) {
        transaction.one("job_reuse_features", reuse.job, reuse.from);
      },
      [&](const ReuseResults& reuse) {
        if (transaction.rows("jobs_reuse", reuse.pairs).size() != reuse.pairs.size()) {
          throw Error("a job that was not queued was given another's result");
        }
      }};
  std::visit(statement, changes.front());
}

void store(Transaction& transaction, std::span<const Change> changes) {
  transaction.rows("plan_by_key");
  while (!changes.empty()) {
    const auto rest = std::ranges::find_if_not(
        changes.subspan(1), [&](const Change& next) { return go_together(changes.front(), next); });
    store_together(transaction, {changes.begin(), rest});
    changes = {rest, changes.end()};
  }
}

// Empty if none of them is queued.
std::optional<SweepQueued> load_jobs(Transaction& transaction, SweepId sweep,
                                     const std::vector<Json>& ids) {
  std::vector<Job> jobs = as<Job>(transaction.rows("load_jobs", ids, build_id()));
  return jobs.empty()
             ? std::nullopt
             : std::optional(SweepQueued{transaction.one("load_sweeps", sweep), std::move(jobs)});
}

std::optional<SweepQueued> add_jobs(Transaction& transaction, SweepId sweep, const NewJobs& jobs) {
  std::vector<Json> ids = transaction.rows("encode_jobs_insert", sweep, jobs.encodings);
  std::ranges::move(transaction.rows("train_jobs_insert", sweep, spell_array(jobs.configs),
                                     spell_array(jobs.trainings), jobs.encodings),
                    std::back_inserter(ids));
  if (ids.size() > 1000) {
    transaction.rows("jobs_analyse");
  }
  return load_jobs(transaction, sweep, ids);
}

}  // namespace

std::variant<SweepQueued, SweepId> draft_sweep(Transaction& transaction, const NewSweep& sweep) {
  transaction.rows("key_hold", sweep.idempotency_key, sweep.scheduling.owner);
  if (const auto earlier = transaction.find("sweep_by_key", sweep.idempotency_key,
                                            sweep.edition.definition, sweep.scheduling.owner)) {
    if (earlier->at("is_same") == false) {
      throw InputError("the idempotency key {} was used for another sweep file",
                       quote(*sweep.idempotency_key));
    }
    return earlier->at("id").get<SweepId>();
  }
  Json row = sweep;
  row.update(sweep.scheduling);
  row.update(sweep.edition);
  const auto inserted = transaction.find("sweep_insert", row, sweep.dataset_digest);
  if (!inserted) {
    throw InputError("the dataset {} has just been removed", quote(sweep.dataset));
  }
  return add_jobs(transaction, inserted->get<SweepId>(), sweep.jobs).value();
}

Snapshot Ledger::load() {
  database_.keep_claim();
  Transaction transaction = database_.begin();
  Snapshot snapshot{.epoch = transaction.one("epoch_raise"),
                    .sweeps = as<Sweep>(transaction.rows("load_sweeps", nullptr)),
                    .jobs = as<Job>(transaction.rows("load_jobs", nullptr, build_id())),
                    .workers = as<KnownWorker>(transaction.rows("load_workers", nullptr)),
                    .running = as<Share>(transaction.rows("load_running")),
                    .features = as<Snapshot::Features>(transaction.rows("load_features"))};
  transaction.commit();
  epoch_ = snapshot.epoch;
  return snapshot;
}

FeaturesListed Ledger::list_features() {
  return {as<Snapshot::Features>(database_.read().rows("load_features"))};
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

void Ledger::commit(Transaction& draft) {
  hold_epoch(draft);
  draft.commit();
}

std::optional<std::vector<Event>> Ledger::amend(const Amendment& amendment) {
  Json columns{{"upcoming", amendment.upcoming}, {"ending", amendment.ending}};
  if (amendment.edition) {
    columns.update(*amendment.edition);
  }
  Transaction transaction = database_.begin();
  hold_epoch(transaction);
  if (!transaction.find("sweep_amend", amendment.sweep, amendment.version, columns)) {
    return std::nullopt;
  }
  // The new jobs come first, so that an encode job that they need is not stopped as needless.
  std::vector<Event> events;
  if (!amendment.jobs.configs.empty()) {
    const auto is_shared = [](const NewJobs::Config& config) { return config.variants.size() > 1; };
    transaction.rows("jobs_join_variants", amendment.sweep,
                     spell_array(std::views::filter(amendment.jobs.configs, is_shared)));
    if (auto queued = add_jobs(transaction, amendment.sweep, amendment.jobs)) {
      events.emplace_back(std::move(*queued));
    }
  }
  events.append_range(amendment.stops);
  transaction.commit();
  return events;
}

std::optional<SweepQueued> Ledger::retry(SweepId sweep) {
  std::optional<SweepQueued> queued;
  change([&](Transaction& transaction) {
    queued = load_jobs(transaction, sweep, transaction.rows("jobs_retry", sweep));
  });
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
                                   request.incarnation, request.capacity, token, request.temporary);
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
