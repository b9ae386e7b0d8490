#include "cli/commands/training.h"

#include "cli/flags/subjects.h"

namespace emosweep::cli {
namespace {

// Returns --data.
CLI::Option* add_training_options(CLI::App& to, TrainOptions& options) {
  add_assignments(to, options.assignments);
  to.add_option("--encoder", options.encoder, "A folder with a RoBERTa, in place of a download");
  return add_corpus(to, "--data", options.data);
}

}  // namespace

void add_training(Program& program) {
  auto& options = program.value<TrainOptions>();
  auto& one = program.command("train", "Train one config here, with no server",
                              [&](bool json) { train(options, json); });
  one.add_option("FILE", options.file, "A sweep file")->required();
  add_training_options(one, options)->required();
  one.add_option("--variant", options.variant, "Which of the file's variants to train");
  one.add_option("--out", options.out, "A new folder for the model, predictions and result");
}

void add_trained_models(Program& program) {
  auto& name = program.value<std::string>();
  auto& path = program.value<std::string>();
  auto& corpus = program.value<CorpusOptions>();
  auto& save = program.command("export", "Save a trained model as a folder",
                               [&](bool json) { export_model(name, path, json); });
  save.add_option("JOB_OR_SWEEP", name, "A job's id, or a sweep for its best on validation")
      ->required();
  save.add_option("DIR", path, "A new folder")->required();
  auto& label = program.command("predict", "Label conversations with a model; needs no server",
                                [&](bool json) { predict(path, corpus, json); });
  label.add_option("MODEL_DIR", path, "From `export` or `train --out`")->required();
  add_corpus(label, "PATH", corpus)
      ->description("A table with dialogue, speaker and text [standard input]");
  label.remove_option(label.get_option("--neutral"));
}

void add_training_benchmarks(Program& program, CLI::App& bench) {
  auto& options = program.value<TrainOptions>();
  auto& steps = program.command(bench, "train", "Time training steps at the paper's size",
                                [&](bool json) { bench_train(options, json); });
  add_corpus(steps, "--data", options.data);
  steps.add_option("--like", options.like, "The preset, and without --data the dialogues' shape")
      ->capture_default_str()
      ->check(CLI::IsMember({"meld", "dailydialog", "iemocap"}));
  add_assignments(steps, options.assignments);
  auto& tuning = program.command(bench, "encoder", "Time steps of fine-tuning RoBERTa",
                                 [&](bool json) { bench_encoder(options, json); });
  add_training_options(tuning, options);
  const CLI::Range count(1, 100'000);
  steps.add_option("--steps", options.steps, "How many to time [two epochs]")->check(count);
  tuning.add_option("--steps", options.steps, "How many to time [20]")->check(count);
  auto& extract = program.command(bench, "extract", "Time the making of RoBERTa's features",
                                  [&](bool json) { bench_extract(options, json); });
  add_training_options(extract, options);
  extract.add_option("--dialogues", options.dialogues, "How many of the training split's")
      ->capture_default_str()
      ->check(count);
}

}  // namespace emosweep::cli
