#include "cli/datasets/commands.h"
#include "cli/flags/subjects.h"

namespace emosweep::cli {

CLI::Option* add_corpus(CLI::App& to, const char* name, CorpusOptions& corpus) {
  ReadOptions& reading = corpus.reading;
  to.add_option("--encoding", reading.encoding, "Of the data, if it is not UTF-8");
  to.add_option("--column", reading.columns, "Take a column of another name, as in text=body")
      ->type_name("OURS=YOURS")
      ->allow_extra_args(false);
  to.add_option("--order-by", reading.order_by, "The column to sort a dialogue's turns by");
  to.add_option("--neutral", reading.neutral, "The label of the neutral class [neutral]");
  to.add_option("--within", reading.within, "The folder or file to take, if there are several");
  return to.add_option(name, corpus.path, "A file, a folder or an archive");
}

void add_datasets(Program& program) {
  auto& name = program.value<std::string>();
  auto& corpus = program.value<CorpusOptions>();
  auto& project = program.value<std::optional<std::string>>();
  auto& download = program.value<FetchOptions>();
  auto& confirmed = program.value<bool>();
  auto& group = program.group("dataset", "Inspect, add, fetch, list and remove datasets");
  auto& inspect = program.command(group, "inspect", "Read and describe a dataset; needs no server",
                                  [&](bool json) { dataset_inspect(corpus, json); });
  add_corpus(inspect, "PATH", corpus)->required();
  auto& add = program.command(group, "add", "Upload a dataset under a name",
                              [&](bool json) { dataset_add(name, corpus, project, json); });
  add.add_option("--project", project, "A limited project, whose members alone may see it");
  add.add_option("NAME", name, "What sweep files will call it")->required();
  add_corpus(add, "PATH", corpus)->required();
  auto& fetch =
      program.command(group, "fetch", "Download a public corpus and add it under its name",
                      [&](bool json) { dataset_fetch(download, json); });
  fetch.add_option("CORPUS", download.corpus, "meld, emorynlp or dailydialog")->required();
  fetch.add_option("--from", download.from, "The URL of a folder with the same files");
  fetch.add_option("--out", download.out, "Only save its files, in this new folder");
  program.command(group, "ls", "List the datasets", dataset_ls);
  auto& remove = program.command(group, "rm", "Remove a dataset and the features made from it",
                                 [&](bool json) { dataset_rm(name, confirmed, json); });
  remove.add_option("NAME", name, "The dataset")->required();
  remove.add_flag("-y,--yes", confirmed, "Do not ask, though sweeps have run on it");
}

void add_encoders(Program& program) {
  auto& name = program.value<std::string>();
  auto& path = program.value<std::string>();
  auto& group = program.group("encoder", "Add and list RoBERTa encoders");
  auto& add = program.command(group, "add", "Upload a RoBERTa under a name",
                              [&](bool json) { encoder_add(name, path, json); });
  add.add_option("NAME", name, "What encoder.name will call it")->required();
  add.add_option("FOLDER", path, "As transformers saves a model and its tokenizer")->required();
  program.command(group, "ls", "List the encoders", encoder_ls);
}

}  // namespace emosweep::cli
