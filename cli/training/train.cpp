// train

#include <algorithm>

#include "cli/jobs/job_views.h"
#include "cli/new_folder.h"
#include "cli/output.h"
#include "cli/shutdown.h"
#include "cli/training/commands.h"
#include "cli/training/local_run.h"
#include "common/corpus/corpus.h"
#include "common/files/digest.h"
#include "common/files/model_folder.h"
#include "common/metrics/scores.h"

namespace emosweep::cli {
namespace {

namespace fs = std::filesystem;

void keep_variant(SweepFile& file, const std::string& name) {
  std::vector<std::string> names;
  std::ranges::transform(file.variants, std::back_inserter(names), &Variant::name);
  std::erase_if(file.variants, [&](const Variant& variant) { return variant.name != name; });
  if (file.variants.empty()) {
    throw InputError("--variant cannot be {}; {}", quote(name), suggest(name, names));
  }
}

// Makes a model folder of what the trainer has written, and adds the predictions and the result.
void complete(const NewFolder& out, const LocalRun& local, const Dataset& dataset,
              const Json& result) {
  const PredictionsFile predictions = parse_json(read_file(out.place(file_name::predictions)));
  fs::remove(out.place(file_name::predictions));
  for (const auto& [split, predicted] : predictions) {
    write_file(out.place(split + ".csv"),
               predictions_csv(list_predictions(dataset, parse_enum<Split>(split), predicted)));
  }
  write_file(out.place("result.json"), dump_json(result, 2) + "\n");

  const RankJob& job = local.job();
  ModelCard card{.model = job.task.model,
                 .settings = job.task.settings,
                 .precision = job.precision,
                 .provenance = {{"encoders", local.encoders()},
                                {"seed", job.task.seed},
                                {"best_epoch", result["best_epoch"]},
                                {"metrics", result["metrics"]}}};
  Json description = local.description();
  description["digest"] = Digest::of_file(job.inputs.at(file_name::dataset));
  card.set_dataset(description);
  print_warnings(card.warnings());
  write_file(out.place(ModelCard::file), dump_json(card, 2) + "\n");
  for (const auto& [name, place] : card.files()) {
    if (job.inputs.contains(name)) {
      fs::copy_file(job.inputs.at(name), out.place(place));
    }
  }
  out.publish();
}

}  // namespace

void train(const TrainOptions& options, bool json) {
  SweepFile file = read_sweep_file(read_file(options.file, max_sweep_file_bytes), options.file,
                                   options.assignments);
  if (options.variant) {
    keep_variant(file, *options.variant);
  }
  const auto corpus = read_dataset(options.data);
  if (!corpus) {
    throw InputError("--data is empty");
  }
  const Shutdown shutdown;
  LocalRun local(file, corpus, options.encoder, shutdown.token());
  const ScratchFolder discarded;
  const NewFolder out(options.out.value_or(discarded.path()));
  local.prepare();
  const auto [metrics, details, warnings] = local.run(JobKind::train, out.draft());

  const Task& task = local.job().task;
  Json result = details;
  result.update({{"metrics", metrics},
                 {"warnings", warnings},
                 {"model", task.model},
                 {"settings", task.settings},
                 {"seed", task.seed}});
  if (options.out) {
    complete(out, local, corpus->dataset, result);
  }
  print_warnings(warnings);
  json ? print_json(result)
       : print_line(fmt::format("{}\n\n{}", describe_training(details), metrics_table(metrics)));
}

}  // namespace emosweep::cli
