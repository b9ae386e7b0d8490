#pragma once

#include <string>

namespace emosweep::cli {

struct PruneOptions {
  int min_iter = 3;
  double eta = 3;
  int slots = 1;
};

void bench_search(bool json);
void bench_prune(const std::string& sweep, const PruneOptions& options, bool json);

}  // namespace emosweep::cli
