#include "cli/datasets/dataset_view.h"

#include "cli/output.h"
#include "common/base/table.h"
#include "common/job/dataset.h"

namespace emosweep::cli {
namespace {

Table::Row across_splits(const Json& description, std::string title, const auto& cell) {
  Table::Row row{std::move(title)};
  for (const Split split : all_splits) {
    row.push_back(cell(description["splits"][name_of(split)]));
  }
  return row;
}

std::string count_table(const Json& description) {
  const Json& benchmark = description["benchmark"];
  Table table({benchmark.is_null() ? "split" : plain(benchmark), "train", "validation", "test"});
  const auto add = [&](const std::string& title, const std::string& path) {
    const Json::json_pointer pointer(path);
    table.add(across_splits(description, title, [&](const Json& split) {
      return plain(split.contains(pointer) ? split[pointer] : Json());
    }));
  };
  const auto add_spread = [&](const char* title, const char* key) {
    table.add(across_splits(description, title, [&](const Json& split) {
      return fmt::format("{:.1f} ({} to {})", split[key]["mean"].get<double>(),
                         plain(split[key]["min"]), plain(split[key]["max"]));
    }));
  };
  for (const std::string count : {"dialogues", "utterances"}) {
    add(count, "/" + count);
    if (description["splits"]["train"].contains("paper")) {
      add("  in the EmotionIC paper", "/paper/" + count);
    }
  }
  add("  unlabelled", "/unlabelled");
  add("speakers", "/speakers");
  add_spread("turns a dialogue", "dialogue_length");
  add_spread("speakers a dialogue", "dialogue_speakers");
  for (const std::string subset : {"inertia", "contagion", "shift"}) {
    add(subset, "/" + subset);
  }
  add("dialogues also in train", "/also_in_train/exactly");
  add("  ignoring case and punctuation", "/also_in_train/loosely");
  const std::string metric = description["usual_metric"];
  table.add(across_splits(
      description, fmt::format("{} of always {}", metric, plain(description["majority"])),
      [&](const Json& split) { return score(metric, split["majority_baseline"][metric]); }));
  return table.text();
}

std::string class_table(const Json& description) {
  Table table({"label", "train", "validation", "test", "share", "share where present"});
  for (const std::string& label : description["labels"].get<std::vector<std::string>>()) {
    Table::Row row = across_splits(
        description, label, [&](const Json& split) { return plain(split["classes"][label]); });
    for (const char* share : {"overall", "where_present"}) {
      row.push_back(score("", description["shares"][label][share]));
    }
    table.add(row);
  }
  return table.text();
}

}  // namespace

void print_dataset(const Json& description, bool json) {
  if (json) {
    print_json(description);
  } else {
    const Json& vectors = description["vectors"];
    print_line(fmt::format(
        "{}\n\n{}\n\nneutral class  {}\nvectors        {}\ndigest         {}",
        count_table(description), class_table(description), plain(description["neutral"]),
        vectors.is_null() ? "-" : plain(vectors["width"]) + " wide", plain(description["digest"])));
  }
  print_warnings(description["warnings"]);
}

}  // namespace emosweep::cli
