#pragma once

#include <string>
#include <vector>

#include "scheduler/report/paper/runs.h"

namespace emosweep {

// Where these runs depart from the paper, beyond its `differences`, and what was not run.
std::vector<std::string> find_differences(const published::Paper& paper,
                                          const std::vector<PaperRun>& runs);

}  // namespace emosweep
