#include <algorithm>

#include "common/base/words.h"
#include "common/corpus/readers.h"
#include "common/corpus/row_reader.h"
#include "common/formats/csv.h"

namespace emosweep {
namespace {

// Up to the last one that is not empty.
std::size_t count_filled(const std::vector<std::string>& cells) {
  return std::ranges::find_if_not(cells.rbegin(), cells.rend(), &std::string::empty).base() -
         cells.begin();
}

// Empty cells at a row's end may be left off, or added from the first row on. One that appears
// later has been pushed there by a delimiter in the text.
void check_width(const UtteranceTable& table, const HeaderLine& top, const CsvRow& row,
                 std::size_t widest) {
  const std::size_t named = count_filled(top.header.cells);
  const bool too_long = count_filled(row.cells) > named || row.cells.size() > widest;
  if (too_long || row.cells.size() <= *top.header[Column::text]) {
    table.refuse(
        row.line, "the row has {}, but the header has {}{}", count_of(row.cells.size(), "cell"),
        named, too_long ? fmt::format("; put text that holds {:?} in quotes", top.delimiter) : "");
  }
}

// Two stray quotes make one cell of all the rows between them. In prose a space follows a comma.
bool has_swallowed_rows(std::string_view cell, const HeaderLine& top) {
  std::size_t delimiters = 0;
  for (std::size_t at = 0; at + 1 < cell.size(); ++at) {
    delimiters += cell[at] == top.delimiter && cell[at + 1] != ' ' ? 1 : 0;
  }
  return cell.contains('\n') && delimiters + 1 >= top.header.cells.size();
}

}  // namespace

UtteranceTable read_delimited(const Source& source, const ColumnNames& names) {
  const HeaderLine top = find_header(source, names);
  const std::vector<std::string>& header = top.header.cells;
  UtteranceTable table(source.name, UtteranceTable::Numbering::lines);
  RowReader reader(table, top.header, names.purpose());
  std::optional<std::size_t> widest;
  std::vector<std::string_view> cells;
  for (CsvReader csv(top.body, top.delimiter, source.name, top.number + 1);
       auto row = csv.next();) {
    // Files that were joined end to end repeat their header.
    if (count_filled(row->cells) == 0 || row->cells == header) {
      continue;
    }
    widest = widest.value_or(std::max(row->cells.size(), header.size()));
    check_width(table, top, *row, *widest);
    cells.assign(row->cells.begin(), row->cells.end());
    cells.resize(header.size());
    if (table.warnings.empty() && has_swallowed_rows(cells[*top.header[Column::text]], top)) {
      table.warnings.push_back(table.place(row->line) +
                               ": the text runs on over what look like other rows; if they are, "
                               "its opening quote is a stray one");
    }
    reader.read(row->line, cells);
  }
  if (table.rows.empty()) {
    table.refuse(top.number, "there is no row under the header");
  }
  reader.finish();
  return table;
}

}  // namespace emosweep
