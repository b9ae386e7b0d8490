#pragma once

#include <string>
#include <utility>
#include <vector>

#include "scheduler/report/exhibit.h"
#include "scheduler/report/paper/runs.h"

namespace emosweep {

// In the paper's order, each with a name for its file.
using PaperTables = std::vector<std::pair<std::string, Exhibit>>;

// The runs are those that `find_runs` gives for that paper.
PaperTables emotionic_tables(const std::vector<PaperRun>& runs);
PaperTables topk_tables(const std::vector<PaperRun>& runs);

}  // namespace emosweep
