// train, bench train, bench encoder

#include <algorithm>

#include "cli/commands/training.h"
#include "cli/job_views.h"
#include "cli/local_run.h"
#include "cli/new_folder.h"
#include "cli/output.h"
#include "cli/shutdown.h"
#include "common/corpus/corpus.h"
#include "common/files/digest.h"
#include "common/files/model_folder.h"
#include "common/metrics/scores.h"

namespace emosweep::cli {
namespace {

namespace fs = std::filesystem;

std::optional<Corpus> read_dataset(const CorpusOptions& options) {
  if (options.path.empty()) {
    return std::nullopt;
  }
  Corpus corpus = read_corpus(options.path, options.reading);
  print_warnings(corpus.warnings);
  return corpus;
}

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

void print_speed(const Json& result) {
  const auto number = [&](const char* key) { return result[key].get<double>(); };
  print_line(fmt::format(
      "{:.1f} utterances/s on {} in {}, with {} of {}\n"
      "GEMM share {:.1f}%: {:.0f} MFLOP an utterance, against {:.0f} GFLOP/s for a large product\n"
      "peak memory {:.0f} MiB a rank",
      number("utterances_per_second"), plain(result["device"]), plain(result["precision"]),
      count_of(result["ranks"], "rank"), count_of(result["threads"], "thread"),
      100 * number("gemm_share"), number("mflop_per_utterance"), number("gemm_gflops"),
      number("peak_rss_mb")));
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

void bench_train(const TrainOptions& options, bool json) {
  const SweepFile file = read_sweep_file(
      "{model: emotionic, preset: meld, settings: {encoder.name: ngrams, encoder.dim: 1024, "
      "epochs: 2}}",
      "bench", options.assignments);
  const Shutdown shutdown;
  const LocalRun local(file, read_dataset(options.data), {}, shutdown.token());
  if (!local.job().task.settings.has("encoder.dim")) {
    throw InputError("the benchmark makes up its features; set their width with encoder.dim");
  }
  Json result = local.run(JobKind::bench, {}).details;
  result.erase("batches");
  json ? print_json(result) : print_speed(result);
}

void bench_encoder(const TrainOptions& options, bool json) {
  const SweepFile file = read_sweep_file("{model: roberta}", "bench", options.assignments);
  if (!file.variants.front().model->reads_text) {
    throw InputError("`bench encoder` times a text model; `bench train` times the others");
  }
  const Shutdown shutdown;
  LocalRun local(file, read_dataset(options.data), options.encoder, shutdown.token());
  local.prepare();
  const Json result = local.run(JobKind::bench, {}, {{{"steps", options.steps}}}).details;
  json ? print_json(result) : print_speed(result);
}

}  // namespace emosweep::cli
