#pragma once

#include <span>
#include <vector>

#include "common/spec/sweep_file.h"
#include "scheduler/search/trial.h"

namespace emosweep {

// Values for the file's parameters that the variant should try next, the most promising first. They
// may repeat earlier ones. Empty until a few of its trials have a score.
std::vector<Settings> propose(const SweepFile& file, const Variant& variant,
                              std::span<const Trial> trials);

}  // namespace emosweep
