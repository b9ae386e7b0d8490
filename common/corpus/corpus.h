#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "common/corpus/options.h"
#include "common/job/dataset.h"

namespace emosweep {

struct Corpus {
  Dataset dataset;
  std::vector<std::string> warnings;  // Of the files. `describe_dataset` has those of the data.
  std::string vectors;                // The file that `dataset.vectors` names, if there is one.
};

// Reads a file, a folder or an archive, by the rules in docs/datasets.md. Messages call it `shown`,
// if that is given. Throws InputError.
Corpus read_corpus(const std::filesystem::path& path, const ReadOptions& options = {},
                   const std::string& shown = "");

}  // namespace emosweep
