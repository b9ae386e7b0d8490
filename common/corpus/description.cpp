#include "common/corpus/description.h"

#include <algorithm>
#include <numeric>
#include <set>
#include <unordered_set>

#include "common/base/words.h"
#include "common/corpus/benchmarks.h"
#include "common/formats/text.h"
#include "common/job/turns.h"
#include "common/metrics/scores.h"
#include "common/metrics/subsets.h"

namespace emosweep {
namespace {

using Tally = std::vector<std::int64_t>;  // For each label.

Tally count_labels(std::span<const Dialogue> dialogues, std::size_t labels) {
  Tally counts(labels);
  for (const Dialogue& dialogue : dialogues) {
    for (const Utterance& utterance : dialogue.utterances) {
      if (utterance.label) {
        ++counts[*utterance.label];
      }
    }
  }
  return counts;
}

Json spread_of(std::vector<int> values) {
  std::ranges::sort(values);
  const std::size_t count = values.size();
  return {{"min", values.front()},
          {"median", (values[(count - 1) / 2] + values[count / 2]) / 2.0},
          {"mean", std::reduce(values.begin(), values.end(), 0.0) / count},
          {"max", values.back()}};
}

Json describe_split(const Dataset& dataset, Split split, int majority) {
  const std::int64_t utterances = count_utterances(dataset[split]);
  const Tally classes = count_labels(dataset[split], dataset.labels.size());
  std::vector<int> lengths;
  std::vector<int> speakers;
  std::unordered_set<std::string_view> names;
  for (const Dialogue& dialogue : dataset[split]) {
    lengths.push_back(dialogue.utterances.size());
    speakers.push_back(std::ranges::max(number_speakers(dialogue)) + 1);
    for (const Utterance& utterance : dialogue.utterances) {
      names.insert(utterance.speaker);
    }
  }
  Json described{{"dialogues", dataset[split].size()},
                 {"utterances", utterances},
                 {"unlabelled", utterances - std::reduce(classes.begin(), classes.end())},
                 {"speakers", names.size()},
                 {"dialogue_length", spread_of(lengths)},
                 {"dialogue_speakers", spread_of(speakers)}};
  for (std::size_t label = 0; label < classes.size(); ++label) {
    described["classes"][dataset.labels[label]] = classes[label];
  }
  for (const Subset subset : all_subsets) {
    described[name_of(subset)] = std::ranges::count(subset_members(dataset, split, subset), true);
  }
  for (const auto& [name, score] : score_split(dataset, split, std::vector(utterances, majority))) {
    described["majority_baseline"][name.substr(name.find('.') + 1)] = score;
  }
  return described;
}

// A class whose share is far higher where it occurs comes in runs, which context can exploit.
Json describe_shares(const Dataset& dataset) {
  const std::size_t labels = dataset.labels.size();
  Tally counts(labels);
  Tally around(labels);  // The labelled utterances of the dialogues that have the label.
  for (const auto& split : dataset.splits) {
    for (const Dialogue& dialogue : split) {
      const Tally here = count_labels({&dialogue, 1}, labels);
      const std::int64_t labelled = std::reduce(here.begin(), here.end());
      for (std::size_t label = 0; label < labels; ++label) {
        counts[label] += here[label];
        around[label] += here[label] > 0 ? labelled : 0;
      }
    }
  }
  const double total = std::reduce(counts.begin(), counts.end());
  Json shares;
  for (std::size_t label = 0; label < labels; ++label) {
    shares[dataset.labels[label]] = {
        {"overall", counts[label] / total},
        {"where_present", counts[label] / std::max<double>(1, around[label])}};
  }
  return shares;
}

// For the other splits, the dialogues whose text, as `spell` writes it, a training dialogue has.
void count_repeats(const Dataset& dataset, const char* key, const auto& spell, Json& splits) {
  const auto script_of = [&](const Dialogue& dialogue) {
    std::string script;
    for (const Utterance& utterance : dialogue.utterances) {
      script += spell(utterance.text);
    }
    return script;
  };
  std::unordered_set<std::string> trained;
  for (const Dialogue& dialogue : dataset[Split::train]) {
    if (std::string script = script_of(dialogue);
        script.find_first_not_of('\0') != std::string::npos) {
      trained.insert(std::move(script));
    }
  }
  for (const Split split : {Split::validation, Split::test}) {
    splits[name_of(split)]["also_in_train"][key] = std::ranges::count_if(
        dataset[split], [&](const Dialogue& one) { return trained.contains(script_of(one)); });
  }
}

void compare_with_benchmark(const Dataset& dataset, const Benchmark& benchmark, Json& description) {
  Counts found{};
  for (int index = 0; const Split split : all_splits) {
    found.dialogues.at(index) = dataset[split].size();
    found.utterances.at(index) = count_utterances(dataset[split]);
    description["splits"][name_of(split)]["paper"] = {
        {"dialogues", benchmark.paper.dialogues.at(index)},
        {"utterances", benchmark.paper.utterances.at(index)}};
    ++index;
  }
  Json& warnings = description["warnings"];
  if (found != benchmark.release && found != benchmark.paper) {
    warnings.push_back(fmt::format(
        "{} as released has {} dialogues and {} utterances, so this is a part or a changed copy",
        benchmark.name, fmt::join(benchmark.release.dialogues, " / "),
        fmt::join(benchmark.release.utterances, " / ")));
  }
  if (&benchmark == &benchmarks::emorynlp_json) {
    warnings.push_back(
        "EmoryNLP's JSON is another benchmark than its CSV, which the EmotionIC paper used; "
        "scores do not compare");
  }
}

void add_warnings(Json& description) {
  Json& warnings = description["warnings"];
  for (const Json& label : description["missing_from_train"]) {
    warnings.push_back("no training utterance is labelled " + quote(label.get<std::string>()));
  }
  if (const Json& repeats = description["splits"]["test"]["also_in_train"];
      repeats["loosely"] > 0) {
    warnings.push_back(fmt::format(
        "train has {} of the test dialogues too ({} ignoring case and punctuation); the splits are "
        "kept as they are",
        repeats["exactly"].get<int>(), repeats["loosely"].get<int>()));
  }
}

}  // namespace

Json describe_dataset(const Dataset& dataset) {
  const Tally trained = count_labels(dataset[Split::train], dataset.labels.size());
  const int majority = std::ranges::max_element(trained) - trained.begin();
  Json description{{"benchmark", dataset.benchmark},
                   {"labels", dataset.labels},
                   {"neutral", dataset.neutral ? Json(dataset.labels[*dataset.neutral]) : Json()},
                   {"majority", dataset.labels[majority]},
                   {"usual_metric", dataset.usual_metric},
                   {"vectors", dataset.vectors},
                   {"shares", describe_shares(dataset)},
                   {"missing_from_train", Json::array()},
                   {"warnings", Json::array()}};
  for (std::size_t label = 0; label < trained.size(); ++label) {
    if (trained[label] == 0) {
      description["missing_from_train"].push_back(dataset.labels[label]);
    }
  }
  Json& splits = description["splits"];
  for (const Split split : all_splits) {
    splits[name_of(split)] = describe_split(dataset, split, majority);
  }
  count_repeats(dataset, "exactly", [](const std::string& text) { return text + '\0'; }, splits);
  count_repeats(dataset, "loosely", bare_letters, splits);
  if (const Benchmark* benchmark = benchmark_called(dataset.benchmark.value_or(""))) {
    compare_with_benchmark(dataset, *benchmark, description);
  }
  add_warnings(description);
  return description;
}

Json with_warnings(Json description, const std::vector<std::string>& warnings) {
  auto& all = description.at("warnings").get_ref<Json::array_t&>();
  all.insert(all.begin(), warnings.begin(), warnings.end());
  return description;
}

}  // namespace emosweep
