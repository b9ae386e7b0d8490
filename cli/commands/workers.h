#pragma once

#include <string>

namespace emosweep::cli {

void workers(bool json);
void drain(const std::string& worker, bool undo, bool json);

}  // namespace emosweep::cli
