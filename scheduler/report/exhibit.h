#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "common/base/table.h"
#include "scheduler/report/report.h"

namespace emosweep {

// A table as a reader sees it, in no format yet. All of it is plain text.
struct Exhibit {
  std::string title;
  Table table;
  std::vector<std::string> notes;
  std::vector<std::string> groups;  // Headings over each column. LaTeX merges equal neighbours.

  // For LaTeX alone.
  std::set<std::size_t> breaks;         // The rows, from 1, that have a rule above them.
  std::size_t centred_from = SIZE_MAX;  // The first of the columns that are centred.
};

// The table of variants, and then one for each section.
std::vector<Exhibit> make_exhibits(const Comparisons& table, const std::set<Section>& sections);

// "63.10 ± 0.42"
std::string write_spread(std::string_view metric, const Spread& spread);

std::string write_p(std::optional<double> p);

}  // namespace emosweep
