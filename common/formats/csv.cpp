#include "common/formats/csv.h"

#include <algorithm>
#include <utility>

#include <boost/spirit/home/x3.hpp>

#include "common/base/error.h"
#include "common/formats/limits.h"
#include "common/formats/text.h"

namespace emosweep {

CsvReader::CsvReader(std::string_view text, char delimiter, std::string file, int first_line)
    : rest_(text), delimiter_(delimiter), file_(std::move(file)), line_(first_line) {}

std::optional<CsvRow> CsvReader::next() {
  if (rest_.empty()) {
    return std::nullopt;
  }
  namespace x3 = boost::spirit::x3;
  const auto blanks = x3::omit[*x3::lit(' ')];
  const auto quoted = blanks >> '"' >> *(~x3::char_('"') | '"' >> x3::char_('"')) >> '"' >> blanks;
  const auto bare = !(blanks >> '"') >> *(x3::char_ - delimiter_ - '\n');
  const auto cell = x3::rule<struct Cell, std::string>() = quoted | bare;

  CsvRow row{.line = line_};
  const auto* position = rest_.begin();
  for (bool has_more = true; has_more;) {
    if (row.cells.size() == max_columns) {
      throw InputError("{}:{}: the row has more than {} cells", file_, line_, max_columns);
    }
    if (!x3::parse(position, rest_.end(), cell >> &(delimiter_ | x3::lit('\n') | x3::eoi),
                   row.cells.emplace_back())) {
      throw InputError(
          "{}:{}: a cell starts with a quote (\") but does not end with one; put the whole cell in "
          "quotes, and double the quotes inside it",
          file_, line_);
    }
    has_more = position != rest_.end() && *position == delimiter_;
    position += position != rest_.end() ? 1 : 0;
  }
  line_ += std::count(rest_.begin(), position, '\n');
  rest_ = {position, rest_.end()};
  for (std::string& text : row.cells) {
    text = std::string(trim(text));
  }
  return row;
}

}  // namespace emosweep
