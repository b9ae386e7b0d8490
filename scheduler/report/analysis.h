#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "scheduler/report/results.h"

namespace emosweep {

// Of a score over a config's seeds.
struct Spread {
  double mean = 0;
  std::optional<double> std;
};
EMOSWEEP_JSON(Spread, mean, std)

struct ClassSpread {
  std::string label;
  int support = 0;
  Spread precision;
  Spread recall;
  Spread f1;
};
EMOSWEEP_JSON(ClassSpread, label, support, precision, recall, f1)

struct SubsetSpread {
  std::string name;
  int utterances = 0;
  std::map<std::string, Spread> metrics;
  std::vector<ClassSpread> classes;
};
EMOSWEEP_JSON(SubsetSpread, name, utterances, metrics, classes)

// A config on the test split.
struct Analysis {
  std::map<std::string, Spread> metrics;
  std::vector<ClassSpread> classes;
  std::vector<std::vector<double>> confusion;  // Mean counts; rows are gold.
  std::vector<SubsetSpread> subsets;
};
EMOSWEEP_JSON(Analysis, metrics, classes, confusion, subsets)

// Empty unless there are seeds and each has its analysis.
std::optional<Analysis> analyse_seeds(const std::vector<const SeedResult*>& seeds);

}  // namespace emosweep
