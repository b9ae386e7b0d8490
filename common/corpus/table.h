#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/corpus/header.h"
#include "common/job/dataset.h"

namespace emosweep {

// A row of a file with one row for each utterance.
struct UtteranceRow {
  int line = 0;
  std::string dialogue;
  std::string speaker;
  std::string text;
  std::string label;                 // Empty if there is none.
  std::optional<Split> split;        // In every row or in none.
  std::optional<std::int64_t> turn;  // The same.
  std::vector<std::string> cells;    // All of them, in a table that is read for labelling.
};

struct UtteranceTable {
  std::string file;
  std::vector<UtteranceRow> rows;
  bool is_meld = false;
  std::vector<std::string> header;
};

// Reads a CSV or TSV file by the names in its header, which may stand under a title. Throws
// InputError.
UtteranceTable read_utterance_table(const std::filesystem::path& path, const std::string& encoding,
                                    Purpose purpose = Purpose::training);

// The split that a word such as "dev" names, in any letter case.
std::optional<Split> split_called(std::string_view word);

}  // namespace emosweep
