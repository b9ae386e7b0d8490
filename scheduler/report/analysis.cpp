#include "scheduler/report/analysis.h"

#include <algorithm>

#include "common/metrics/subsets.h"
#include "scheduler/report/statistics.h"

namespace emosweep {
namespace {

// The same place in each seed's analysis.
class Across {
 public:
  explicit Across(std::vector<const Json*> seeds) : seeds_(std::move(seeds)) {}

  Across operator[](const auto& key) const {
    Across inner = *this;
    for (const Json*& seed : inner.seeds_) {
      seed = &seed->at(key);
    }
    return inner;
  }

  // For what the seeds have in common.
  const Json& first() const { return *seeds_.front(); }

  Spread spread() const {
    std::vector<double> scores(seeds_.size());
    std::ranges::transform(seeds_, scores.begin(), &Across::number);
    return {mean(scores), deviation(scores)};
  }

 private:
  static double number(const Json* value) { return *value; }

  std::vector<const Json*> seeds_;
};

std::vector<ClassSpread> by_class(const Across& classes, const std::vector<std::string>& labels) {
  std::vector<ClassSpread> spreads;
  for (const std::string& label : labels) {
    const Across one = classes[label];
    spreads.push_back({label, one["support"].first(), one["precision"].spread(),
                       one["recall"].spread(), one["f1"].spread()});
  }
  return spreads;
}

SubsetSpread of_subset(const Across& test, const std::string& name,
                       const std::vector<std::string>& labels) {
  const Across part = test["subsets"][name];
  SubsetSpread subset{name, part["utterances"].first(), {}, by_class(part["classes"], labels)};
  for (const auto& metric : part.first().at("metrics").items()) {
    subset.metrics[metric.key()] = part["metrics"][metric.key()].spread();
  }
  return subset;
}

}  // namespace

std::optional<Analysis> analyse_seeds(const std::vector<const SeedResult*>& seeds) {
  const auto lacks_one = [](const SeedResult* seed) { return seed->analysis.is_null(); };
  if (seeds.empty() || std::ranges::any_of(seeds, lacks_one)) {
    return std::nullopt;
  }
  std::vector<const Json*> analyses;
  std::map<std::string, std::vector<double>> scores;
  for (const SeedResult* seed : seeds) {
    analyses.push_back(&seed->analysis);
    for (const auto& [name, value] : seed->metrics) {
      if (constexpr std::string_view split = "test."; name.starts_with(split)) {
        scores[name.substr(split.size())].push_back(value);
      }
    }
  }
  const Across test(analyses);
  const std::vector<std::string> labels = test.first().at("labels");
  Analysis analysis{.classes = by_class(test["classes"], labels)};
  for (const auto& [name, of_seeds] : scores) {
    analysis.metrics[name] = {mean(of_seeds), deviation(of_seeds)};
  }
  for (std::size_t gold = 0; gold < labels.size(); ++gold) {
    const Across counts = test["confusion"][gold];
    std::vector<double>& row = analysis.confusion.emplace_back();
    for (std::size_t predicted = 0; predicted < labels.size(); ++predicted) {
      row.push_back(counts[predicted].spread().mean);
    }
  }
  for (const Subset subset : all_subsets) {
    analysis.subsets.push_back(of_subset(test, std::string(name_of(subset)), labels));
  }
  return analysis;
}

}  // namespace emosweep
