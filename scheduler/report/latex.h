#pragma once

#include <string>
#include <vector>

#include "scheduler/report/exhibit.h"

namespace emosweep {

// So that any engine sets the text as it is, with no package. pdfTeX shows a letter that its
// default fonts lack by its code, as [U+6F22].
std::string escape_latex(const std::string& text);

// Floats that need only booktabs. With graphicx, one that is wider than the line shrinks to fit.
std::string write_latex(const std::vector<Exhibit>& exhibits);

// The same shrinking for any box, within a group.
std::string fit_to_line(const std::string& box);

}  // namespace emosweep
