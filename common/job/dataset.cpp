#include "common/job/dataset.h"

#include <utility>

#include "common/base/error.h"
#include "common/base/json.h"

namespace emosweep {
namespace {

constexpr int stored_format = 1;

bool is_label_of(const Dataset& dataset, std::optional<int> label) {
  return !label || (*label >= 0 && std::cmp_less(*label, dataset.labels.size()));
}

void check_split(const Dataset& dataset, Split split) {
  bool labelled = false;
  for (const auto& [id, utterances] : dataset[split]) {
    if (utterances.empty() || utterances.size() > max_dialogue_length) {
      throw InputError("{} dialogue '{}' has {} utterances; a dialogue has 1 to {}", name_of(split),
                       id, utterances.size(), max_dialogue_length);
    }
    for (const Utterance& utterance : utterances) {
      if (!is_label_of(dataset, utterance.label)) {
        throw InputError("{} dialogue '{}' has an unknown label", name_of(split), id);
      }
      labelled = labelled || utterance.label.has_value();
    }
  }
  if (!labelled) {
    throw InputError("the {} split has no labelled utterance", name_of(split));
  }
}

}  // namespace

static void to_json(Json& json, const Utterance& utterance) {
  json = Json::array({utterance.speaker, utterance.text, utterance.label});
}

static void from_json(const Json& json, Utterance& utterance) {
  utterance = {json.at(0), json.at(1), json.at(2).get<std::optional<int>>()};
}

static void to_json(Json& json, const Dialogue& dialogue) {
  json = Json::array({dialogue.id, dialogue.utterances});
}

static void from_json(const Json& json, Dialogue& dialogue) {
  json.at(0).get_to(dialogue.id);
  json.at(1).get_to(dialogue.utterances);
}

std::int64_t count_utterances(std::span<const Dialogue> dialogues) {
  std::int64_t count = 0;
  for (const Dialogue& dialogue : dialogues) {
    count += std::ssize(dialogue.utterances);
  }
  return count;
}

std::int64_t count_utterances(const Dataset& dataset) {
  std::int64_t count = 0;
  for (const auto& split : dataset.splits) {
    count += count_utterances(split);
  }
  return count;
}

void check_dataset(const Dataset& dataset) {
  if (dataset.labels.size() < 2 || dataset.labels.size() > max_labels) {
    throw InputError("the dataset has {} different labels; it needs 2 to {}", dataset.labels.size(),
                     max_labels);
  }
  if (!is_label_of(dataset, dataset.neutral)) {
    throw InputError("the neutral class is not one of the dataset's labels");
  }
  if (dataset.usual_metric.ends_with("_no_neutral") && !dataset.neutral) {
    throw InputError("the dataset's usual metric needs a neutral class, and it has none");
  }
  for (const Split split : all_splits) {
    check_split(dataset, split);
  }
}

std::string serialize_dataset(const Dataset& dataset) {
  Json json{{"format", stored_format},        {"labels", dataset.labels},
            {"neutral", dataset.neutral},     {"usual_metric", dataset.usual_metric},
            {"benchmark", dataset.benchmark}, {"vectors", dataset.vectors}};
  for (const Split split : all_splits) {
    json["splits"][name_of(split)] = dataset[split];
  }
  return dump_json(json);
}

Dataset parse_dataset(std::string_view stored) {
  Dataset dataset = parse_dataset_unchecked(stored);
  check_dataset(dataset);
  return dataset;
}

Dataset parse_dataset_unchecked(std::string_view stored) {
  const Json json = parse_json(stored);
  Dataset dataset;
  try {
    if (json.at("format") != stored_format) {
      throw InputError("the dataset is not stored in format {}", stored_format);
    }
    json.at("labels").get_to(dataset.labels);
    json.at("neutral").get_to(dataset.neutral);
    json.at("usual_metric").get_to(dataset.usual_metric);
    json.value("benchmark", Json()).get_to(dataset.benchmark);
    json.value("vectors", Json()).get_to(dataset.vectors);
    for (const Split split : all_splits) {
      json.at("splits").at(name_of(split)).get_to(dataset[split]);
    }
  } catch (const Json::exception& error) {
    throw InputError("not a stored dataset: {}", error.what());
  }
  return dataset;
}

}  // namespace emosweep
