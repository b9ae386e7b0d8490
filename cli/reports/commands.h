#pragma once

#include <optional>
#include <string>
#include <vector>

namespace emosweep::cli {

struct ReportOptions {
  std::vector<std::string> sections;  // To show besides the table.
  std::optional<std::string> baseline;
  std::optional<std::string> metric;
  std::optional<std::string> paper;  // A folder.
};

struct ReproduceOptions {
  std::string paper;
  std::vector<std::string> datasets;
  std::optional<int> seeds;
  std::vector<std::string> assignments;
  bool dry_run = false;
};

void report(const std::vector<std::string>& sweeps, const std::string& format,
            const ReportOptions& options = {});
void reproduce(const ReproduceOptions& options, bool json);

}  // namespace emosweep::cli
