#pragma once

#include <set>
#include <string>
#include <vector>

#include "scheduler/report/report.h"

namespace emosweep {

// A line for each variant, under the names of its JSON keys. With sections, which are of other
// shapes, a line for each of their numbers instead. Scores are fractions, with all their digits.
std::string write_csv(const std::vector<Comparisons>& report, const std::set<Section>& sections);

}  // namespace emosweep
