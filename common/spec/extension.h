#pragma once

#include <string>
#include <vector>

#include "common/spec/config.h"

namespace emosweep {

// A sweep's file with what `extend` adds to it: the seeds, values and variants of `text` and of the
// assignments, and any new `run_cap`, `time_budget` or `metric.target`. Other keys may only repeat
// the sweep's, so `text` may be its whole file, edited. `known` are the configs that it has. Throws
// InputError.
SweepFile extend_sweep_file(const SweepFile& sweep, const std::vector<Config>& known,
                            const std::string& text, const std::string& file,
                            const std::vector<std::string>& assignments);

}  // namespace emosweep
