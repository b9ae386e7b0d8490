#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/error.h"
#include "common/corpus/benchmarks.h"
#include "common/job/dataset.h"

// What every reader makes of its file.

namespace emosweep {

struct UtteranceRow {
  int number = 0;  // Of its line, or else of the row.
  std::string dialogue;
  std::string speaker;
  std::string text;
  std::string label;                // Empty if there is none.
  std::optional<Split> split;       // In every row of a table or in none.
  std::optional<long double> turn;  // The same.
  std::vector<float> vector;        // The same, and all of one width.
  std::vector<std::string> cells;   // All of them, in a table that is read for labelling.
};

class UtteranceTable {
 public:
  enum class Numbering { lines, rows };

  UtteranceTable(std::string file, Numbering numbering)
      : file_(std::move(file)), numbering_(numbering) {}

  // Tidies the row's text. Throws InputError if it lacks something, or is one too many.
  void add(UtteranceRow row);

  const std::string& file() const { return file_; }
  // As in "talk.csv:7" or "talk.parquet, row 7".
  std::string place(int number) const;

  template <typename... Args>
  [[noreturn]] void refuse(int number, fmt::format_string<Args...> format, Args&&... args) const {
    throw InputError("{}: {}", place(number), fmt::format(format, std::forward<Args>(args)...));
  }

  std::vector<UtteranceRow> rows;
  std::vector<std::string> header;
  std::vector<std::string> warnings;
  const Benchmark* benchmark = nullptr;
  bool is_dag_erc = false;  // Whose files do not say which benchmark they are of.
  bool turns_may_tie = false;

 private:
  void check_vector(const UtteranceRow& row) const;

  std::string file_;
  Numbering numbering_;
  std::uint64_t text_bytes_ = 0;
};

// The split that a word such as "dev" names, in any letter case.
std::optional<Split> split_called(std::string_view word);

}  // namespace emosweep
