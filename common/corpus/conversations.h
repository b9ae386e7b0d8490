#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "common/corpus/options.h"
#include "common/job/dataset.h"

namespace emosweep {

// A table of utterances that are to be labelled.
struct Conversations {
  struct Row {
    std::vector<std::string> cells;
    std::size_t utterance = 0;  // Its number among those of `dialogues`.
  };

  std::vector<std::string> header;
  std::vector<Row> rows;  // In the file's order.
  std::vector<Dialogue> dialogues;
  int vector_width = 0;
  std::string vectors;  // As a file of features.
  std::vector<std::string> warnings;
};

// By the rules for a dataset's file, but that it needs no labels. An empty path or "-" is standard
// input. Throws InputError.
Conversations read_conversations(const std::filesystem::path& path, const ReadOptions& options);

}  // namespace emosweep
