#pragma once

#include <string>
#include <vector>

#include "scheduler/report/report.h"

namespace emosweep {

// What a reader must know to read the table rightly, but for the flags of its rows.
std::vector<std::string> notes_on(const Comparisons& table, int tests,
                                  const std::vector<const SweepResults*>& sweeps);

}  // namespace emosweep
