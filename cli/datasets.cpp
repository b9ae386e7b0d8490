// dataset inspect, add, ls

#include <ranges>

#include "cli/commands.h"
#include "cli/login.h"
#include "cli/output.h"
#include "cli/table.h"
#include "common/base/file.h"
#include "common/base/words.h"
#include "common/corpus/corpus.h"
#include "common/files/digest.h"

namespace emosweep::cli {
namespace {

void print_dataset(Json description, const std::vector<std::string>& warnings, bool json) {
  print_warnings(warnings);
  if (json) {
    description["warnings"] = warnings;
    print_json(description);
    return;
  }
  const Table::Row header{"split", "dialogues", "utterances", "inertia", "contagion", "shift"};
  Table table(header);
  for (const Split split : all_splits) {
    Table::Row row{std::string(name_of(split))};
    for (const std::string& count : std::views::drop(header, 1)) {
      row.push_back(plain(description["splits"][row.front()][count]));
    }
    table.add(row);
  }
  print_line(fmt::format("{}\n\nlabels  {}\nmetric  {}\ndigest  {}", table.text(),
                         fmt::join(description["labels"].get<std::vector<std::string>>(), ", "),
                         plain(description["usual_metric"]), plain(description["digest"])));
}

}  // namespace

void dataset_inspect(const CorpusOptions& corpus, bool json) {
  const auto [dataset, warnings] = read_corpus(corpus.path, corpus.encoding);
  Json description = describe_dataset(dataset);
  description["digest"] = Digest::of(serialize_dataset(dataset));
  print_dataset(description, warnings, json);
}

void dataset_add(const std::string& name, const CorpusOptions& corpus, bool json) {
  check_name(name);
  const auto [dataset, warnings] = read_corpus(corpus.path, corpus.encoding);
  const HttpClient api = connect();
  const ScratchFolder folder;
  write_file(folder / "dataset", serialize_dataset(dataset));
  const Digest digest = upload(api, folder / "dataset");
  print_dataset(api.post("/datasets", dump_json({{"name", name}, {"digest", digest}})), warnings,
                json);
}

void dataset_ls(bool json) {
  const Json datasets = connect().get("/datasets");
  if (json) {
    print_json(datasets);
    return;
  }
  Table table({"name", "train", "validation", "test", "labels", "digest"});
  for (const Json& dataset : datasets) {
    const auto size = [&](const char* split) {
      return plain(dataset["splits"][split]["utterances"]);
    };
    table.add({dataset["name"], size("train"), size("validation"), size("test"),
               std::to_string(dataset["labels"].size()), plain(dataset["digest"]).substr(0, 12)});
  }
  print_line(table.text());
}

}  // namespace emosweep::cli
