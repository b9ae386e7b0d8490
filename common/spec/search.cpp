#include "common/spec/search.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "common/spec/parameters.h"

namespace emosweep {
namespace {

constexpr std::int64_t usual_run_cap = 50;
constexpr int most_epochs = 100'000;

// "90m", "1h 30m", "1.5 hours"
double read_seconds(const Field& field) {
  static const std::map<std::string, double, std::less<>> units{
      {"seconds", 1},  {"secs", 1},   {"minutes", 60}, {"mins", 60},
      {"hours", 3600}, {"hrs", 3600}, {"days", 86400}};
  std::string text = field.text();
  std::erase(text, ' ');
  double seconds = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view digits = rest.substr(0, rest.find_first_not_of("0123456789."));
    rest.remove_prefix(digits.size());
    const std::string_view word = rest.substr(0, rest.find_first_of("0123456789."));
    rest.remove_prefix(word.size());
    const auto number = parse_number<double>(digits);
    const auto unit = units.lower_bound(word);
    if (!number || word.empty() || unit == units.end() || !unit->first.starts_with(word)) {
      field.refuse("must be a time with its unit, such as 45s, 90m, 1h30m or 2d, not {}",
                   field.describe());
    }
    seconds += *number * unit->second;
  }
  if (seconds < 1 || seconds > 1e9) {
    field.refuse("must be from a second to 30 years, not {}", field.describe());
  }
  return seconds;
}

}  // namespace

Halving read_halving(const Field& field) {
  field.allow_only({"type", "min_iter", "max_iter", "s", "eta", "strict"});
  field.require("type").one_of({"hyperband"});
  Halving halving;
  if (const Field* eta = field.find("eta")) {
    halving.eta = eta->real();
    if (halving.eta < 1.1 || halving.eta > 1000) {
      eta->refuse("must be from 1.1 to 1000, not {}", eta->scalar);
    }
  }
  const Field* first = field.find("min_iter");
  const Field* last = field.find("max_iter");
  if (first == nullptr && (last == nullptr || field.find("s") == nullptr)) {
    field.refuse("needs `min_iter`, the first epoch to prune at, or `max_iter` and `s`");
  }
  if (first != nullptr && field.find("s") != nullptr) {
    field.require("s").refuse("counts rungs back from `max_iter`, and cannot go with `min_iter`");
  }
  const int end = last != nullptr ? last->integer(2, most_epochs) : most_epochs;
  const double start = first != nullptr
                           ? first->integer(1, end - 1)
                           : end / std::pow(halving.eta, field.require("s").integer(1, 100));
  for (int rung = 0;; ++rung) {
    const double epoch = std::floor(start * std::pow(halving.eta, rung) + 1e-6);
    if (epoch >= end) {
      break;
    }
    if (epoch > (halving.rungs.empty() ? 0 : halving.rungs.back())) {
      halving.rungs.push_back(epoch);
    }
  }
  if (halving.rungs.empty()) {
    field.refuse("has no rung, since `max_iter`, {}, is below `eta`, {}", end, halving.eta);
  }
  return halving;
}

Search read_search(const Field& document, std::vector<std::string>& warnings) {
  Search search;
  const Field* method = document.find("method");
  if (method != nullptr) {
    search.method = parse_enum<Method>(method->one_of({"grid", "random", "bayes"}));
  }
  if (const Field* cap = document.find("run_cap")) {
    search.run_cap = cap->integer(1, max_jobs);
  } else if (method != nullptr && search.method != Method::grid) {
    search.run_cap = usual_run_cap;
    warnings.push_back(method->remark(fmt::format(
        "there is no run_cap, so each variant's search ends after {} configs", usual_run_cap)));
  }
  if (const Field* seed = document.find("search_seed")) {
    search.seed = std::get<std::int64_t>(seed_spec().read(*seed));
  }
  if (const Field* pruning = document.find("early_terminate")) {
    search.limits.halving = read_halving(*pruning);
    if (const Field* strict = pruning->find("strict"); strict != nullptr && !strict->flag()) {
      warnings.push_back(strict->remark("ignored: configs are always compared at the same epoch"));
    }
  }
  if (const Field* budget = document.find("time_budget")) {
    search.limits.seconds = read_seconds(*budget);
  }
  const Field* metric = document.find("metric");
  if (metric != nullptr && metric->kind == Field::Kind::map && metric->find("target") != nullptr) {
    search.limits.target = metric->require("target").real();
  }
  return search;
}

}  // namespace emosweep
