// dataset inspect, add, ls, rm

#include <iostream>

#include <unistd.h>

#include "cli/connection.h"
#include "cli/datasets/commands.h"
#include "cli/datasets/dataset_view.h"
#include "cli/output.h"
#include "common/base/file.h"
#include "common/base/table.h"
#include "common/base/words.h"
#include "common/corpus/corpus.h"
#include "common/corpus/description.h"
#include "common/files/digest.h"

namespace emosweep::cli {
namespace {

std::string describe_dependents(const Json& dataset) {
  Table table({"sweep", "name", "state"});
  for (const Json& sweep : dataset["sweeps"]) {
    table.add({plain(sweep["id"]), sweep["name"], sweep["state"]});
  }
  const std::string files = fmt::format(
      "Removing {} deletes {} of its data and features, {:.1f} MiB.", plain(dataset["name"]),
      count_of(dataset["own_files"], "file"), dataset["own_bytes"].get<double>() / (1 << 20));
  return dataset["sweeps"].empty()
             ? files + " No sweep has run on it."
             : fmt::format(
                   "{} These sweeps keep their scores and models, but can no longer list "
                   "their predictions:\n\n{}\n",
                   files, table.text());
}

bool user_agrees() {
  std::string answer;
  return isatty(STDIN_FILENO) != 0 && std::cerr << "Remove it? [y/N] " &&
         std::getline(std::cin, answer) && (answer == "y" || answer == "yes");
}

}  // namespace

void dataset_inspect(const CorpusOptions& corpus, bool json) {
  const auto [dataset, warnings, vectors] = read_corpus(corpus.path, corpus.reading);
  Json description = with_warnings(describe_dataset(dataset), warnings);
  description["digest"] = Digest::of(serialize_dataset(dataset));
  print_dataset(description, json);
}

void dataset_add(const std::string& name, const CorpusOptions& corpus,
                 const std::optional<std::string>& project, bool json) {
  check_name(name);
  const HttpClient api = connect();
  const auto [dataset, warnings, vectors] = read_corpus(corpus.path, corpus.reading);
  const auto store = [&](std::string_view bytes) {
    const ScratchFolder folder;
    write_file(folder / "file", bytes);
    return upload(api, folder / "file");
  };
  if (dataset.vectors) {
    store(vectors);
  }
  const Json named{
      {"name", name}, {"project", project}, {"digest", store(serialize_dataset(dataset))}};
  print_dataset(with_warnings(api.post("/datasets", dump_json(named)), warnings), json);
  if (!json) {
    print_line("\nAdded " + name);
  }
}

void dataset_ls(bool json) {
  const Json datasets = connect().get("/datasets");
  if (json) {
    print_json(datasets);
    return;
  }
  Table table({"name", "project", "benchmark", "train", "validation", "test", "labels", "digest"});
  for (const Json& dataset : datasets) {
    const auto size = [&](const char* split) {
      return plain(dataset["splits"][split]["utterances"]);
    };
    table.add({dataset["name"], plain(dataset["project"]), plain(dataset["benchmark"]),
               size("train"), size("validation"), size("test"),
               std::to_string(dataset["labels"].size()), plain(dataset["digest"]).substr(0, 12)});
  }
  print_line(table.text());
}

void dataset_rm(const std::string& name, bool is_confirmed, bool json) {
  const HttpClient api = connect();
  const std::string path = "/datasets/" + escape_segment(name);
  const Json dataset = api.get(path);
  print_remark(describe_dependents(dataset));
  if (!dataset["sweeps"].empty() && !is_confirmed && !user_agrees()) {
    throw InputError("nothing was removed; to remove it all the same, pass --yes");
  }
  const Json removed = api.remove(path);
  json ? print_json(removed) : print_line("Removed " + name);
}

}  // namespace emosweep::cli
