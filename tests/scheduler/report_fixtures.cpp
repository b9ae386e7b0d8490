#include "tests/scheduler/report_fixtures.h"

#include "common/base/random.h"
#include "common/corpus/description.h"
#include "common/metrics/scores.h"

namespace emosweep {

SweepResults a_sweep(const std::vector<Tried>& configs, int id) {
  SweepFacts facts{.id = {id},
                   .name = fmt::format("sweep{}", id),
                   .dataset = "talk",
                   .data = "0123456789",
                   .objective = {"validation.weighted_f1"},
                   .device = "cpu",
                   .precision = "fp32"};
  TrainJobs jobs;
  std::map<JobId, ConfigFacts> described;
  std::map<JobId, SeedResult> seeds;
  JobId job{1000 * id};
  for (const Tried& config : configs) {
    if (!std::ranges::contains(facts.variants, config.variant)) {
      facts.variants.push_back(config.variant);
    }
    const JobId first{job.value + 1};
    described[first] = {first, "", config.model, config.settings};
    const int done = config.validation.size();
    for (int index = 0; index < done + std::ssize(config.other_seeds); ++index) {
      ++job.value;
      SeedResult& seed = seeds[job] = {job, job, index + 1, "succeeded"};
      if (index < done) {
        seed.metrics = {{"validation.weighted_f1", config.validation[index]},
                        {"test.weighted_f1", config.test.at(index)}};
      } else {
        seed.state = config.other_seeds[index - done];
      }
      jobs.ids.push_back(job);
      jobs.configs.push_back(mix(first.value));
      jobs.seeds.push_back(seed.seed);
      jobs.variants.push_back({config.variant});
      jobs.states.push_back(seed.state);
      jobs.scores.push_back(index < done ? std::optional(config.validation[index]) : std::nullopt);
    }
  }
  return {facts, {jobs, facts.objective}, described, seeds};
}

void put_on_dataset(SweepResults& sweep, const std::vector<std::string>& labels,
                    const std::optional<std::string>& benchmark) {
  constexpr int turns = 60;
  Random random(1);
  const auto any_label = [&] { return random.below<int>(labels.size()); };
  Dataset dataset;
  dataset.labels = labels;
  dataset.neutral = 1;
  dataset.benchmark = benchmark;
  dataset.usual_metric = benchmark == "DailyDialog" ? "micro_f1_no_neutral" : "weighted_f1";
  for (auto& split : dataset.splits) {
    Dialogue& dialogue = split.emplace_back();
    for (int turn = 0; turn < turns; ++turn) {
      dialogue.utterances.push_back(
          {turn % 2 == 0 ? "A" : "B", fmt::to_string(random.bits()), any_label()});
    }
  }
  sweep.facts.description = describe_dataset(dataset);
  for (auto& [job, seed] : sweep.seeds) {
    std::vector<int> predicted(turns);
    std::ranges::generate(predicted, any_label);
    seed.analysis = analyse_split(dataset, Split::test, predicted);
    seed.metrics.merge(score_split(dataset, Split::validation, predicted));
    seed.metrics.merge(score_split(dataset, Split::test, predicted));
  }
}

}  // namespace emosweep
