#include "common/base/error.h"

#include <cstdio>
#include <cstdlib>

namespace emosweep {

void invariant(bool holds, std::string_view rule, std::source_location where) {
  if (!holds) {
    fmt::print(stderr, "{}:{}: broken invariant: {}\n", where.file_name(), where.line(), rule);
    std::abort();
  }
}

}  // namespace emosweep
