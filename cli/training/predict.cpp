// predict

#include <algorithm>
#include <set>

#include "cli/jobs/job_views.h"
#include "cli/output.h"
#include "cli/shutdown.h"
#include "cli/training/commands.h"
#include "cli/training/this_machine.h"
#include "common/base/file.h"
#include "common/base/table.h"
#include "common/corpus/conversations.h"
#include "common/files/model_folder.h"
#include "common/metrics/scores.h"

namespace emosweep::cli {
namespace {

Predictions run_model(const std::filesystem::path& folder, const ModelCard& card,
                      const Conversations& input) {
  const Shutdown shutdown;
  const ScratchFolder scratch;
  RankJob job{.task = {JobKind::predict, card.model, card.settings},
              .inputs = {{file_name::dataset, scratch / file_name::dataset}},
              .output = scratch.path(),
              .precision = card.precision};
  for (const auto& [name, place] : card.files()) {
    job.inputs[name] = folder / place;
  }
  Dataset dataset{.labels = card.labels};
  dataset[Split::test] = input.dialogues;
  if (card.vector_width > 0) {
    write_file(job.inputs[file_name::features] = scratch / file_name::features, input.vectors);
  }
  write_file(job.inputs.at(file_name::dataset), serialize_dataset(dataset));
  print_warnings(ThisMachine({}, 1, shutdown.token()).run(job, /*quiet=*/true).warnings);
  return parse_json(read_file(scratch / file_name::predictions)).at("test");
}

// The input's names, with "input_" before any that would be there twice.
std::vector<std::string> make_way(std::vector<std::string> header,
                                  const std::vector<std::string>& added) {
  std::set<std::string> taken(added.begin(), added.end());
  for (std::string& name : header) {
    while (!name.empty() && !taken.insert(name).second) {
      name.insert(0, "input_");
    }
  }
  return header;
}

void print_as_json(const Conversations& input, const Predictions& predictions,
                   const std::vector<std::string>& labels) {
  const auto header = make_way(input.header, {"predicted", "probabilities", "windows"});
  Json rows = Json::array();
  for (const auto& [cells, utterance] : input.rows) {
    Json& row = rows.emplace_back(describe_prediction(predictions, utterance, labels));
    for (std::size_t column = 0; column < header.size(); ++column) {
      row[header[column]] = cells[column];
    }
  }
  print_json(rows);
}

void print_as_csv(const Conversations& input, const Predictions& predictions,
                  const std::vector<std::string>& labels) {
  Table::Row added{"predicted"};
  for (const std::string& label : labels) {
    added.push_back("p_" + label);
  }
  if (!predictions.windows.empty()) {
    added.emplace_back("windows");
  }
  Table::Row header = make_way(input.header, added);
  header.append_range(added);
  Table table(header);
  for (auto [cells, utterance] : input.rows) {
    cells.push_back(labels.at(predictions.labels.at(utterance)));
    for (const double probability : predictions.probabilities.at(utterance)) {
      cells.push_back(fmt::format("{:.6f}", probability));
    }
    if (!predictions.windows.empty()) {
      cells.push_back(list_windows(predictions.windows.at(utterance)));
    }
    table.add(std::move(cells));
  }
  fmt::print("{}", table.csv());
}

}  // namespace

void predict(const std::string& folder, const CorpusOptions& input, bool json) {
  const ModelCard card = read_model_folder(folder);
  const Conversations conversations = read_conversations(input.path, input.reading);
  if (card.vector_width > 0 && conversations.vector_width != card.vector_width) {
    throw InputError("{}, not {}", card.warnings().front(), conversations.vector_width);
  }
  print_warnings(conversations.warnings);
  const Predictions predictions = run_model(folder, card, conversations);
  (json ? print_as_json : print_as_csv)(conversations, predictions, card.labels);
}

}  // namespace emosweep::cli
