#include "cli/flags/subjects.h"
#include "cli/training/commands.h"

namespace emosweep::cli {

CLI::Option* add_local_options(CLI::App& to, LocalOptions& options) {
  add_assignments(to, options.assignments);
  to.add_option("--encoder", options.encoder, "A folder with a RoBERTa, in place of a download");
  return add_corpus(to, "--data", options.data);
}

void add_training(Program& program) {
  auto& options = program.value<TrainOptions>();
  auto& one = program.command("train", "Train one config here, with no server",
                              [&](bool json) { train(options, json); });
  one.add_option("FILE", options.file, "A sweep file")->required();
  add_local_options(one, options)->required();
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

}  // namespace emosweep::cli
