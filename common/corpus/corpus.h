#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "common/base/json.h"
#include "common/job/dataset.h"

namespace emosweep {

struct Corpus {
  Dataset dataset;
  std::vector<std::string> warnings;
};

// Reads one table, or a folder with a table for each split, as MELD's is. docs/datasets.md has the
// rules. Throws InputError.
Corpus read_corpus(const std::filesystem::path& path, const std::string& encoding = "UTF-8");

// `labels`, `neutral`, `usual_metric`, and the counts of each of the `splits`.
Json describe_dataset(const Dataset& dataset);

}  // namespace emosweep
