#include "scheduler/store/searches.h"

namespace emosweep {

EMOSWEEP_JSON(Trial::Seed, job, number, state, is_waiting, score, rungs)
EMOSWEEP_JSON(Trial, model, variants, settings, seeds)
EMOSWEEP_JSON(StoredSearch, version, name, file, dataset, encoders, strategy, upcoming, ending,
              is_cancelled, seconds)

StoredSearch load_search(Database& database, SweepId id, Extent extent) {
  Transaction transaction = database.begin();
  // The version is read first, so that whatever is added meanwhile outdates it.
  StoredSearch search = transaction.one("search", id);
  const auto& [objective, limits, budgets] = search.strategy.value_or(Strategy());
  for (const Json& trial : transaction.rows("search_trials", id, objective.metric, objective.sign(),
                                            limits.halving.value_or(Halving()).rungs,
                                            extent == Extent::whole || !budgets.empty())) {
    search.trials.push_back(trial);
  }
  return search;
}

}  // namespace emosweep
