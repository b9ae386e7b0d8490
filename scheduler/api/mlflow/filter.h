#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/base/json.h"

// The grammar of MLflow's `filter` and `order_by`. sql/views/9_mlflow.sql turns what is parsed here
// into a query.

namespace emosweep::mlflow {

enum class Searched { runs, experiments };

enum class Source { attribute, metric, param, tag, dataset };
constexpr auto names_of(Source) {
  return std::to_array<std::string_view>({"attribute", "metric", "param", "tag", "dataset"});
}

struct Term {
  Source source = Source::attribute;
  std::string key;  // An attribute's is its column.
  bool is_number = false;

  bool operator==(const Term&) const = default;
};
EMOSWEEP_JSON(Term, source, key, is_number)

struct Comparison {
  Term term;
  std::string comparator;  // As SQL spells it, and only ever one of a fixed few.
  Json operand;            // A number, a string, a list of strings for IN, or null for IS.

  bool operator==(const Comparison&) const = default;
};
EMOSWEEP_JSON(Comparison, term, comparator, operand)

struct Ordering {
  Term term;
  bool descends = false;

  bool operator==(const Ordering&) const = default;
};
EMOSWEEP_JSON(Ordering, term, descends)

// All of them must hold. Both throw InputError, saying what was expected and where.
std::vector<Comparison> parse_filter(std::string_view text, Searched searched);
std::vector<Ordering> parse_order(const std::vector<std::string>& texts, Searched searched);

}  // namespace emosweep::mlflow
