#include "scheduler/api/mlflow/filter.h"

#include <algorithm>
#include <cmath>
#include <map>

#include <boost/algorithm/string/predicate.hpp>

#include "common/base/words.h"

namespace emosweep::mlflow {
namespace {

constexpr std::size_t most_terms = 50;
constexpr std::string_view spaces = " \t\r\n";
constexpr std::string_view quotes = "'\"`";
constexpr std::string_view word_ends = " \t\r\n'\"`=!<>(),";

const std::map<std::string_view, Source> prefixes{{"attributes.", Source::attribute},
                                                  {"attribute.", Source::attribute},
                                                  {"attr.", Source::attribute},
                                                  {"run.", Source::attribute},
                                                  {"metrics.", Source::metric},
                                                  {"metric.", Source::metric},
                                                  {"params.", Source::param},
                                                  {"param.", Source::param},
                                                  {"parameters.", Source::param},
                                                  {"parameter.", Source::param},
                                                  {"tags.", Source::tag},
                                                  {"tag.", Source::tag},
                                                  {"datasets.", Source::dataset},
                                                  {"dataset.", Source::dataset}};
const std::map<std::string, std::string> aliases{{"created", "start_time"},
                                                 {"Created", "start_time"},
                                                 {"run name", "run_name"},
                                                 {"Run name", "run_name"},
                                                 {"Run Name", "run_name"}};
const std::vector<std::string> run_attributes{"run_id",     "run_name", "status",      "user_id",
                                              "start_time", "end_time", "artifact_uri"};
const std::vector<std::string> experiment_attributes{"experiment_id", "name", "creation_time",
                                                     "last_update_time"};
const std::vector<std::string> dataset_keys{"name", "digest", "context"};

void check_count(std::size_t terms, std::string_view field) {
  if (terms > most_terms) {
    throw InputError("'{}' has at most {} terms", field, most_terms);
  }
}

class Parser {
 public:
  Parser(std::string_view field, std::string_view text, Searched searched)
      : field_(field), rest_(text), searched_(searched) {}

  std::vector<Comparison> filter() {
    std::vector<Comparison> all;
    while (!is_at_end()) {
      if (!all.empty() && !take_word("AND")) {
        refuse("AND (there is no OR)");
      }
      all.push_back(comparison());
      check_count(all.size(), field_);
    }
    return all;
  }

  Ordering ordering() {
    Ordering ordering{.term = term()};
    if (ordering.term.source == Source::dataset) {
      throw InputError("runs cannot be ordered by their datasets");
    }
    ordering.descends = !take_word("ASC") && take_word("DESC");
    if (!is_at_end()) {
      refuse("ASC, DESC or nothing more");
    }
    return ordering;
  }

 private:
  Comparison comparison() {
    const Term subject = term();
    if (take_word("IS")) {
      const bool is_negated = take_word("NOT");
      if (!take_word("NULL")) {
        refuse("NULL");
      }
      return {subject, is_negated ? "IS NOT NULL" : "IS NULL"};
    }
    for (const std::string sign : {"!=", "<=", ">=", "=", "<", ">"}) {
      if (take(sign)) {
        // A param may be compared as a number too, since `2e-05` and `0.00002` are one rate.
        const bool is_text = subject.source == Source::param
                                 ? is_at_quote() && (sign == "=" || sign == "!=")
                                 : !subject.is_number;
        return {subject, sign, is_text ? Json(text()) : Json(number())};
      }
    }
    if (subject.is_number) {
      refuse("=, !=, <, <=, >, >= or IS");
    }
    const std::string negation = take_word("NOT") ? "NOT " : "";
    for (const char* word : {"LIKE", "ILIKE"}) {
      if (take_word(word)) {
        return {subject, negation + word, text()};
      }
    }
    if (!take_word("IN")) {
      refuse("a comparator, such as =, !=, LIKE, ILIKE, IN or IS");
    }
    return {subject, negation + "IN", list()};
  }

  Term term() {
    const auto prefix =
        std::ranges::find_if(prefixes, [&](const auto& entry) { return take(entry.first); });
    const Source source = prefix == prefixes.end() ? Source::attribute : prefix->second;
    if (searched_ == Searched::experiments && source != Source::attribute &&
        source != Source::tag) {
      throw InputError("an experiment has attributes and tags, and no {}s", name_of(source));
    }
    std::string key = is_at_quote() ? text() : std::string(word());
    if (key.empty()) {
      refuse("a name, such as metrics.loss or params.`batch size`,");
    }
    if (source == Source::attribute) {
      key = aliases.contains(key) ? aliases.at(key) : key;
      check_key(key, searched_ == Searched::runs ? run_attributes : experiment_attributes);
    } else if (source == Source::dataset) {
      check_key(key, dataset_keys);
    }
    const bool is_time = source == Source::attribute && key.ends_with("_time");
    return {source, key, is_time || source == Source::metric};
  }

  void check_key(const std::string& key, const std::vector<std::string>& valid) const {
    if (!std::ranges::contains(valid, key)) {
      throw InputError("'{}' names {}, which is not under metrics., params. or tags.; {}", field_,
                       quote(key), suggest(key, valid));
    }
  }

  // A quote is doubled to stand for itself.
  std::string text() {
    if (!is_at_quote()) {
      refuse("a text in quotes");
    }
    const char mark = rest_.front();
    std::string text;
    for (bool is_first = true; rest_.starts_with(mark); is_first = false) {
      const std::size_t end = rest_.find(mark, 1);
      if (end == std::string_view::npos) {
        refuse("a closing quote");
      }
      text.append(is_first ? 0 : 1, mark).append(rest_.substr(1, end - 1));
      rest_.remove_prefix(end + 1);
    }
    return text;
  }

  double number() {
    const auto number = parse_number<double>(next_word());
    if (!number || !std::isfinite(*number)) {
      refuse("a finite number, without quotes,");
    }
    word();
    return *number;
  }

  std::vector<std::string> list() {
    if (!take("(")) {
      refuse("a list, such as ('a', 'b'),");
    }
    std::vector<std::string> items{text()};
    while (!take(")")) {
      if (!take(",")) {
        refuse("a comma or a closing bracket");
      }
      // Python writes a tuple of one with a comma after it.
      if (is_at_quote()) {
        items.push_back(text());
      }
    }
    return items;
  }

  bool is_at_end() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(spaces), rest_.size()));
    return rest_.empty();
  }

  bool is_at_quote() { return !is_at_end() && quotes.contains(rest_[0]); }

  std::string_view next_word() {
    return is_at_end() ? "" : rest_.substr(0, rest_.find_first_of(word_ends));
  }

  std::string_view word() {
    const std::string_view next = next_word();
    rest_.remove_prefix(next.size());
    return next;
  }

  bool take_word(std::string_view keyword) {
    return boost::iequals(next_word(), keyword) && !word().empty();
  }

  bool take(std::string_view start) {
    const bool is_next = !is_at_end() && rest_.starts_with(start);
    rest_.remove_prefix(is_next ? start.size() : 0);
    return is_next;
  }

  [[noreturn]] void refuse(std::string_view expected) {
    throw InputError("'{}' needs {} at {}", field_, expected,
                     is_at_end() ? "its end" : quote(rest_));
  }

  std::string_view field_;
  std::string_view rest_;
  Searched searched_;
};

}  // namespace

std::vector<Comparison> parse_filter(std::string_view text, Searched searched) {
  return Parser("filter", text, searched).filter();
}

std::vector<Ordering> parse_order(const std::vector<std::string>& texts, Searched searched) {
  check_count(texts.size(), "order_by");
  std::vector<Ordering> order;
  order.reserve(texts.size());
  for (const std::string& text : texts) {
    order.push_back(Parser("order_by", text, searched).ordering());
  }
  return order;
}

}  // namespace emosweep::mlflow
