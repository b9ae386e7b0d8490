#pragma once

#include <string>

namespace emosweep::cli {

void jobs(const std::string& sweep, bool json);
void show(const std::string& job, bool json);
void show_spec(const std::string& job, bool json);
void logs(const std::string& job, bool follow, bool json);
void predictions(const std::string& job, const std::string& split, bool json);

}  // namespace emosweep::cli
