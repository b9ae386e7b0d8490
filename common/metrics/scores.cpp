#include "common/metrics/scores.h"

#include <cstddef>
#include <vector>

#include "common/base/error.h"
#include "common/metrics/confusion.h"
#include "common/metrics/subsets.h"

namespace emosweep {
namespace {

Confusion count(const Dataset& dataset, Split split, std::span<const int> predicted,
                const std::vector<bool>& included) {
  Confusion confusion(dataset.labels.size());
  std::size_t row = 0;
  for (const Dialogue& dialogue : dataset[split]) {
    for (const Utterance& utterance : dialogue.utterances) {
      invariant(row < predicted.size(), "every utterance has a prediction");
      if (utterance.label && included[row]) {
        confusion.add(*utterance.label, predicted[row]);
      }
      ++row;
    }
  }
  invariant(row == predicted.size(), "every prediction has an utterance");
  return confusion;
}

Confusion count_all(const Dataset& dataset, Split split, std::span<const int> predicted) {
  return count(dataset, split, predicted, std::vector<bool>(predicted.size(), true));
}

Json by_class(const Dataset& dataset, const Confusion& confusion) {
  Json classes;
  for (int label = 0; label < std::ssize(dataset.labels); ++label) {
    classes[dataset.labels[label]] = confusion.class_scores(label);
  }
  return classes;
}

}  // namespace

Metrics score_split(const Dataset& dataset, Split split, std::span<const int> predicted) {
  Metrics metrics;
  for (const auto& [name, value] : count_all(dataset, split, predicted).metrics(dataset.neutral)) {
    metrics[fmt::format("{}.{}", name_of(split), name)] = value;
  }
  return metrics;
}

Json analyse_split(const Dataset& dataset, Split split, std::span<const int> predicted) {
  const Confusion whole = count_all(dataset, split, predicted);
  Json analysis{{"labels", dataset.labels},
                {"confusion", whole.rows()},
                {"classes", by_class(dataset, whole)}};
  for (const Subset subset : all_subsets) {
    const Confusion part = count(dataset, split, predicted, subset_members(dataset, split, subset));
    analysis["subsets"][name_of(subset)] = {{"utterances", part.total()},
                                            {"metrics", part.metrics(dataset.neutral)},
                                            {"classes", by_class(dataset, part)}};
  }
  return analysis;
}

Json summarise_windows(const Predictions& predictions) {
  struct Use {
    int chosen = 0;
    int first = 0;
    double weight = 0;
  };
  std::vector<Use> uses;
  for (const auto& windows : predictions.windows) {
    for (const auto& [window, weight] : windows) {
      uses.resize(std::max<std::size_t>(uses.size(), window + 1));
      ++uses[window].chosen;
      uses[window].weight += weight;
    }
    ++uses.at(windows.at(0).window).first;
  }
  Json summary = Json::array();
  for (const auto& [chosen, first, weight] : uses) {
    summary.push_back({{"window", summary.size()},
                       {"chosen", chosen},
                       {"first", first},
                       {"mean_weight", weight / predictions.windows.size()}});
  }
  return summary;
}

Json describe_prediction(const Predictions& predictions, std::size_t row,
                         std::span<const std::string> labels) {
  Json described{{"predicted", labels[predictions.labels.at(row)]}};
  for (std::size_t label = 0; label < labels.size(); ++label) {
    described["probabilities"][labels[label]] = predictions.probabilities.at(row).at(label);
  }
  if (!predictions.windows.empty()) {
    described["windows"] = predictions.windows.at(row);
  }
  return described;
}

Json list_predictions(const Dataset& dataset, Split split, const Predictions& predictions) {
  Json rows = Json::array();
  for (const Dialogue& dialogue : dataset[split]) {
    for (int turn = 0; const auto& [speaker, text, label] : dialogue.utterances) {
      Json row = describe_prediction(predictions, rows.size(), dataset.labels);
      row.update({{"dialogue", dialogue.id},
                  {"turn", turn++},
                  {"speaker", speaker},
                  {"gold", label ? Json(dataset.labels[*label]) : Json()}});
      rows.push_back(std::move(row));
    }
  }
  return rows;
}

}  // namespace emosweep
