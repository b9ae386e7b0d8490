#pragma once

#include <string>
#include <string_view>

namespace emosweep {

// The text of a statement in sql/queries, which must exist.
const std::string& statement_text(std::string_view name);

}  // namespace emosweep
