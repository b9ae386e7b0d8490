#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <variant>

#include "common/protocol/messages.h"
#include "scheduler/core/events.h"
#include "scheduler/store/database.h"
#include "scheduler/store/new_sweep.h"

namespace emosweep {

// Writes the sweep and its jobs, for `Ledger::commit`. Until then it holds up no decision. Returns
// only the id if the idempotency key has been used for the same file, and throws InputError if it
// has for another.
std::variant<SweepQueued, SweepId> draft_sweep(Transaction& transaction, const NewSweep& sweep);

// The stored form of the core's state, for one thread at a time. After any exception but
// InputError, what is stored is unknown until the next `load`.
class Ledger {
 public:
  explicit Ledger(Database& database) : database_(database) {}

  Snapshot load();
  FeaturesListed list_features();
  void commit(std::span<const Change> changes);
  // What `draft_sweep` has written, unless another scheduler has loaded since.
  void commit(Transaction& draft);

  // Stores all of it but its stops, and returns what the core must be told. Empty if the sweep has
  // changed since its version.
  std::optional<std::vector<Event>> amend(const Amendment& amendment);

  // Queues the sweep's failed jobs again. Empty if there is none that can run.
  std::optional<SweepQueued> retry(SweepId sweep);

  // Commits what `work` does, unless another scheduler has loaded since.
  void change(const std::function<void(Transaction&)>& work);

  // See Control::remove_dataset.
  std::vector<Digest> remove_dataset(const std::string& name);

  // Calls `decide` with the worker and commits what it returns, all or nothing: an earlier
  // incarnation's attempts must not outlast its row. Throws InputError for an outdated incarnation.
  void add_worker(const JoinRequest& request, TokenId token,
                  const std::function<std::vector<Change>(const KnownWorker&)>& decide);

 private:
  void hold_epoch(Transaction& transaction) const;

  Database& database_;
  std::int64_t epoch_ = 0;
};

}  // namespace emosweep
