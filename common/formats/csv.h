#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace emosweep {

struct CsvRow {
  int line = 0;                    // On which it starts, from 1.
  std::vector<std::string> cells;  // Trimmed.
};

// Reads RFC 4180 rows from text whose lines end in "\n". A quote within an unquoted cell is an
// ordinary character.
class CsvReader {
 public:
  // `file` is for messages. `first_line` is the number of the text's first line.
  CsvReader(std::string_view text, char delimiter, std::string file, int first_line = 1);

  // Empty at the end. Throws InputError for a quote that does not close its cell.
  std::optional<CsvRow> next();

 private:
  std::string_view rest_;
  char delimiter_;
  std::string file_;
  int line_;
};

}  // namespace emosweep
