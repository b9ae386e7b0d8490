#include "worker/trainer/jobs.h"

#include <cmath>

#include "common/base/file.h"
#include "common/base/stopwatch.h"
#include "models/layers/safetensors.h"
#include "worker/trainer/evaluate.h"
#include "worker/trainer/features.h"
#include "worker/trainer/inputs.h"
#include "worker/trainer/machine.h"
#include "worker/trainer/training.h"

namespace emosweep {
namespace {

// The model `roberta` on each utterance alone, with the settings under "encoder.". It goes by the
// dataset's usual metric and not by the sweep's, so that all sweeps can share its features.
Task fine_tuning_task(const Settings& encoding, const Dataset& dataset) {
  Settings settings{{{"epochs", encoding.real("encoder.finetune_epochs")},
                     {"patience", 0},
                     {"context", 0},
                     {"speaker_names", "never"}}};
  for (const auto& [name, value] : encoding.values) {
    settings.values.emplace(name.substr(name.find('.') + 1), value);
  }
  return {JobKind::train,
          "roberta",
          settings,
          settings.integer("seed"),
          {"validation." + dataset.usual_metric}};
}

}  // namespace

Outcome train(const RankJob& job, const Group& group, Reporter& reporter) {
  const Dataset dataset = parse_dataset(read_file(job.inputs.at(file_name::dataset)));
  const auto ending = run_training(job, dataset, group, reporter);
  if (const auto* diverged = std::get_if<Diverged>(&ending)) {
    return *diverged;
  }
  std::get<Trained>(ending).save(job, file_name::weights);
  return std::get<Trained>(ending).result;
}

Outcome encode(const RankJob& job, const Group& group, Reporter& reporter) {
  const Settings& settings = job.task.settings;
  const Dataset dataset = parse_dataset(read_file(job.inputs.at(file_name::dataset)));
  Trained tuned;
  if (settings.has("encoder.finetune_epochs") && settings.real("encoder.finetune_epochs") > 0) {
    RankJob tuning = job;
    tuning.task = fine_tuning_task(settings, dataset);
    // A training pass costs about three forward passes.
    const double passes = 3.0 * settings.real("encoder.finetune_epochs");
    reporter.enter_part(0, passes / (passes + 1));
    auto ending = run_training(tuning, dataset, group, reporter);
    if (const auto* diverged = std::get_if<Diverged>(&ending)) {
      return *diverged;
    }
    tuned = std::get<Trained>(std::move(ending));
    tuned.save(job, file_name::encoder_weights);
    reporter.enter_part(passes / (passes + 1), 1);
  }

  const Stopwatch stopwatch;
  const auto [features, warnings, flops] =
      extract_features(job, dataset, group, reporter, tuned.weights);
  if (job.rank == 0) {
    save_safetensors(job.output / file_name::features, {{features_tensor, features}});
  }
  reporter.log(fmt::format("encoded {} utterances with {} in {:.1f} s", features.size(0),
                           settings.text("encoder.name"), stopwatch.seconds()));
  Succeeded result = tuned.result;
  result.details.update({{"utterances", features.size(0)},
                         {"width", features.size(1)},
                         {"peak_rss_mb", peak_rss_mb()}});
  if (tuned.weights.empty()) {
    result.warnings = warnings;  // Fine-tuning has given the same ones.
  }
  return result;
}

Outcome predict(const RankJob& job, const Group& group, Reporter& reporter) {
  const Dataset dataset = parse_dataset_unchecked(read_file(job.inputs.at(file_name::dataset)));
  Features features;
  const Examples examples = make_examples(job, dataset, group.device(), [&] {
    features = extract_features(job, dataset, group, reporter);
    reporter.enter_part(1, 1);
    return features.values;
  });
  const auto model = make_model(job, examples, dataset.labels.size(), group.device());
  const auto [loss, predictions] =
      evaluate(*model, examples, Split::test, group, [&](double done) { reporter.progress(done); });
  if (!std::ranges::all_of(predictions.probabilities,
                           [](const auto& row) { return std::isfinite(row.front()); })) {
    return Diverged{"the model gave a probability that is not a number; its weights are damaged"};
  }
  if (job.rank == 0) {
    write_file(job.output / file_name::predictions,
               dump_json(PredictionsFile{{"test", predictions}}));
  }
  return Succeeded{.warnings = features.values.defined() ? features.warnings : examples.warnings()};
}

}  // namespace emosweep
