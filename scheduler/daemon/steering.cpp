#include "scheduler/daemon/steering.h"

#include <algorithm>
#include <functional>

#include "common/base/stopwatch.h"
#include "common/spec/expansion.h"
#include "common/telemetry/log.h"
#include "scheduler/api/planner.h"
#include "scheduler/search/bayes.h"
#include "scheduler/store/searches.h"

namespace emosweep {

EMOSWEEP_JSON(Cue, job, epochs)

namespace {

constexpr double seconds_between_rounds = 10;

// A config that is too large for every worker must not hold up those that fit.
void pass_over_outsized(Control& control, std::vector<Trial>& trials) {
  std::vector<Trial::Seed*> waiting;
  std::vector<JobId> jobs;
  bool has_begun = false;
  for (Trial& trial : trials) {
    for (Trial::Seed& seed : trial.seeds) {
      has_begun = has_begun || !seed.is_waiting;
      if (seed.is_waiting) {
        waiting.push_back(&seed);
        jobs.push_back(seed.job);
      }
    }
  }
  for (std::size_t index = 0; const Wait& wait : control.why_waiting(jobs)) {
    waiting[index++]->is_waiting = !has_begun || !wait.outgrows_workers;
  }
}

// Adds a config for each variant that wants one, and counts the jobs that are left to add.
void add_configs(const Services& services, const StoredSearch& search, Steps& steps,
                 Amendment& amendment) {
  Planner planner(services, read_sweep_file(Field::parse(search.file, "sweep"), search.name),
                  search.dataset, search.trials, search.encoders);
  const SweepFile& file = planner.file();
  if (!steps.wanting.empty()) {
    Expansion expansion(file, planner.context(), configs_of(search.trials));
    for (const std::string& name : steps.wanting) {
      const Variant& variant = *std::ranges::find(file.variants, name, &Variant::name);
      std::int64_t& left = steps.to_come.at(name);
      left = expansion.add_one(variant, propose(file, variant, search.trials)) ? left - 1 : 0;
    }
    std::vector<NewJobs::Training> trainings = planner.find_missing(expansion.configs());
    std::erase_if(trainings, [&](const auto& job) { return job.config < search.trials.size(); });
    amendment.jobs = planner.prepare_jobs(expansion.take_configs(), std::move(trainings));
  }
  for (const auto& [variant, configs] : steps.to_come) {
    amendment.upcoming += configs * std::ssize(file.seeds);
  }
}

}  // namespace

Steering::Steering(const Services& services, Decider& decider)
    : services_(services), decider_(decider), thread_(std::bind_front(&Steering::run, this)) {}

void Steering::run(const std::stop_token& stop) {
  std::optional<Stopwatch> since_round;
  while (!stop.stop_requested()) {
    const std::vector<Cue> cues = decider_.cues().take_all(stop, decider_.beat());
    const bool is_round = !since_round || since_round->seconds() > seconds_between_rounds ||
                          std::ranges::any_of(cues, [](const Cue& cue) { return !cue.job; });
    std::vector<Json> due;
    try {
      due = services_.database.read().rows("searches_due", cues, is_round);
      since_round = is_round ? Stopwatch() : since_round;
    } catch (const Error&) {
      since_round.reset();  // The decider says what is wrong with the database.
    }
    for (const Json& id : due) {
      try {
        take_steps(id.get<SweepId>());
      } catch (const std::exception& error) {
        log_warn("the search of sweep {} is put off: {}", id.get<SweepId>(), error.what());
      }
    }
  }
}

void Steering::take_steps(SweepId id) const {
  StoredSearch search = load_search(services_.database, id, Extent::begun);
  if (search.upcoming > 0) {
    pass_over_outsized(decider_, search.trials);
  }
  Steps steps = steer(search.strategy.value(), search.trials, search.seconds);
  if (steps.ending && (steps.ending != search.ending || !steps.stops.empty())) {
    search = load_search(services_.database, id, Extent::whole);
    steps = steer(search.strategy.value(), search.trials, search.seconds);
  }
  Amendment amendment{.sweep = id,
                      .version = search.version,
                      .ending = steps.ending,
                      .stops = std::move(steps.stops)};
  if (!steps.to_come.empty()) {
    add_configs(services_, search, steps, amendment);
  }
  if (!amendment.stops.empty() || !amendment.jobs.configs.empty() ||
      amendment.upcoming != search.upcoming || amendment.ending != search.ending) {
    decider_.amend(amendment);  // If the sweep has changed meanwhile, that has given a cue.
  }
}

}  // namespace emosweep
