#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/corpus/rows.h"

namespace emosweep {

// The labels of a dataset's tables. Spellings that differ only by case or spacing are one label.
struct Labels {
  std::vector<std::string> names;      // In lower case and in alphabetical order.
  std::map<std::string, int> numbers;  // Of each spelling.
  std::optional<int> neutral;
  const Benchmark* benchmark = nullptr;  // That all of the tables are of.
};

// `neutral` names the neutral class, if that is not "neutral". Throws InputError.
Labels gather_labels(const std::vector<UtteranceTable>& tables,
                     const std::optional<std::string>& neutral);

}  // namespace emosweep
