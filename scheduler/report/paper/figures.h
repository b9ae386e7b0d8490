#pragma once

#include <string>
#include <vector>

#include "scheduler/report/paper/drawing.h"
#include "scheduler/report/paper/runs.h"

namespace emosweep {

struct Figure {
  std::string name;  // For its files.
  std::string caption;
  Drawing drawing;
};

// After EmotionIC's Figures 7, 8 and 10, for the full model. None, if that has no result.
std::vector<Figure> draw_figures(const published::Paper& paper, const PaperRun& run);

}  // namespace emosweep
