#pragma once

#include <string>

#include "common/base/json.h"

namespace emosweep {

// An estimate of the most memory that one rank of a job takes on its device.
struct MemoryNeed {
  int mib = 0;
  std::string advice;  // How to need less, such as "lower token_budget".

  // Why it cannot run where `holder`, such as "this machine", has `available_mib` for a rank.
  std::string explain_excess(std::string_view holder, int available_mib) const {
    return fmt::format("needs about {:.1f} GiB of memory a rank, and {} has {:.1f}; {}",
                       mib / 1024.0, holder, available_mib / 1024.0, advice);
  }
};
EMOSWEEP_JSON(MemoryNeed, mib, advice)

}  // namespace emosweep
