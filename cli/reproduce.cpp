#include "cli/commands.h"
#include "common/base/error.h"

namespace emosweep::cli {

void reproduce(const ReproduceOptions& options, bool /*json*/) {
  throw InputError("there is no recipe for {} yet", options.paper);
}

}  // namespace emosweep::cli
