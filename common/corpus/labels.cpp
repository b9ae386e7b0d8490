#include "common/corpus/labels.h"

#include <algorithm>
#include <set>

#include "common/base/words.h"
#include "common/formats/text.h"

namespace emosweep {
namespace {

std::string plain_label(std::string_view spelling) {
  return fmt::to_string(fmt::join(split_words(fold_case(spelling), " \t\n"), " "));
}

const Benchmark* common_benchmark(const std::vector<UtteranceTable>& tables,
                                  const std::set<std::string>& labels) {
  std::int64_t utterances = 0;
  for (const UtteranceTable& table : tables) {
    utterances += std::ssize(table.rows);
    if (table.benchmark != tables.front().benchmark) {
      throw InputError("{} and {} are not of one corpus, by their columns", tables.front().file(),
                       table.file());
    }
  }
  return tables.front().is_dag_erc ? benchmark_like(labels, utterances) : tables.front().benchmark;
}

}  // namespace

Labels gather_labels(const std::vector<UtteranceTable>& tables,
                     const std::optional<std::string>& neutral) {
  std::map<std::string, std::string> plain;
  std::set<std::string> names;
  for (const UtteranceTable& table : tables) {
    for (const UtteranceRow& row : table.rows) {
      if (!row.label.empty() && !plain.contains(row.label)) {
        names.insert(plain[row.label] = plain_label(row.label));
      }
      if (names.size() > max_labels) {
        table.refuse(row.number, "{} is one label too many; a dataset has at most {}",
                     quote(row.label), max_labels);
      }
    }
  }

  Labels labels{.benchmark = common_benchmark(tables, names)};
  const auto spell = [&](const std::string& name) {
    return labels.benchmark != nullptr ? labels.benchmark->spell(name) : name;
  };
  std::set<std::string> spelt;
  std::ranges::transform(names, std::inserter(spelt, spelt.end()), spell);
  labels.names = {spelt.begin(), spelt.end()};
  const auto number_of = [&](const std::string& name) -> std::optional<int> {
    const auto found = std::ranges::find(labels.names, spell(name));
    return found == labels.names.end() ? std::nullopt
                                       : std::optional<int>(found - labels.names.begin());
  };
  for (const auto& [spelling, name] : plain) {
    labels.numbers[spelling] = number_of(name).value();
  }
  labels.neutral = number_of(plain_label(neutral.value_or("neutral")));
  if (neutral && !labels.neutral) {
    throw InputError("--neutral cannot be {}; {}", quote(*neutral),
                     suggest(*neutral, labels.names));
  }
  return labels;
}

}  // namespace emosweep
