#pragma once

#include <map>
#include <string>
#include <vector>

#include "scheduler/report/results.h"

namespace emosweep {

struct PaperFiles {
  // By name. The first line of each says that emosweep wrote it, and nothing else.
  std::map<std::string, std::string> files;
  std::vector<std::string> differences;  // Those that are these sweeps' own.
};
EMOSWEEP_JSON(PaperFiles, files, differences)

// The tables, figures and protocol of each paper that the sweeps have results for. The sweeps must
// have their analyses. Throws InputError if there is no such paper.
PaperFiles write_paper(const std::vector<SweepResults>& sweeps);

}  // namespace emosweep
