#include "common/corpus/table.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "common/base/words.h"
#include "common/corpus/csv.h"
#include "common/corpus/header.h"
#include "common/corpus/text.h"

namespace emosweep {
namespace {

// What R, pandas, SQL tools and spreadsheets write for an empty cell.
bool means_missing(const std::string& cell) {
  static const std::set<std::string> words{"NA",  "N/A", "n/a",  "#N/A",
                                           "NaN", "nan", "NULL", "null"};
  return words.contains(cell);
}

// pandas writes 3 as 3.0 once a column has a gap.
std::string without_point_zero(const std::string& cell) {
  const std::string whole = cell.substr(0, cell.size() - 2);
  return cell.ends_with(".0") && parse_number<std::int64_t>(whole) ? whole : cell;
}

class RowReader {
 public:
  RowReader(const Header& header, const std::string& file, Purpose purpose)
      : header_(header), file_(file), purpose_(purpose) {}

  UtteranceRow read(CsvRow& row) {
    check_width(row);
    const auto cell = [&](Column column) -> const std::string& {
      return row.cells[*header_[column]];
    };
    for (const Column column : {Column::dialogue, Column::speaker}) {
      if (cell(column).empty()) {
        throw InputError("{}:{}: the {} is empty", file_, row.line, name_of(column));
      }
    }
    UtteranceRow read{row.line, without_point_zero(cell(Column::dialogue)), cell(Column::speaker),
                      cell(Column::text)};
    if (header_[Column::turn]) {
      read.turn = parse_number<std::int64_t>(without_point_zero(cell(Column::turn)));
    }
    const bool has_split = header_[Column::split].has_value();
    read.split = has_split ? split_called(cell(Column::split)) : std::nullopt;
    if (purpose_ == Purpose::labelling) {
      // Here a split may be called anything, and only keeps dialogues of one id apart.
      if (has_split && !read.split) {
        read.dialogue.insert(0, cell(Column::split) + "/");
      }
      read.cells = std::move(row.cells);
      return read;
    }
    if (has_split && !read.split) {
      throw InputError("{}:{}: the split cannot be {}; {}", file_, row.line,
                       quote(cell(Column::split)),
                       suggest(cell(Column::split), {"train", "validation", "test"}));
    }
    read.label = means_missing(cell(Column::label)) ? "" : without_point_zero(cell(Column::label));
    return read;
  }

 private:
  // Empty cells at a row's end may be left off, or added from the first row on. One that appears
  // later has been pushed there by a delimiter in the text.
  void check_width(CsvRow& row) {
    const auto width = [](const std::vector<std::string>& cells) {
      return std::ranges::find_if_not(cells.rbegin(), cells.rend(), &std::string::empty).base() -
             cells.begin();
    };
    widest_ = widest_.value_or(std::max(row.cells.size(), header_.cells.size()));
    const bool too_long = width(row.cells) > width(header_.cells) || row.cells.size() > *widest_;
    if (too_long || row.cells.size() <= *header_[Column::text]) {
      throw InputError(
          "{}:{}: the row has {}, but the header has {}{}", file_, row.line,
          count_of(row.cells.size(), "cell"), width(header_.cells),
          too_long ? fmt::format("; put text that holds {:?} in quotes", header_.delimiter) : "");
    }
    row.cells.resize(header_.cells.size());
  }

  const Header& header_;
  const std::string& file_;
  Purpose purpose_;
  std::optional<std::size_t> widest_;
};

}  // namespace

std::optional<Split> split_called(std::string_view word) {
  static const std::map<std::string, Split> splits{
      {"train", Split::train},    {"training", Split::train},   {"validation", Split::validation},
      {"val", Split::validation}, {"valid", Split::validation}, {"dev", Split::validation},
      {"test", Split::test},      {"testing", Split::test}};
  const auto found = splits.find(fold_case(word));
  return found == splits.end() ? std::nullopt : std::optional(found->second);
}

UtteranceTable read_utterance_table(const std::filesystem::path& path, const std::string& encoding,
                                    Purpose purpose) {
  UtteranceTable table{.file = path.string()};
  const std::string text = mend_punctuation(read_text(path, encoding));
  const Header header = find_header(text, table.file, purpose);
  table.header = header.cells;
  table.is_meld = std::ranges::all_of(std::array{"sentiment", "season", "episode"}, [&](auto name) {
    return std::ranges::count(header.cells, name, fold_case) > 0;
  });

  CsvReader csv(header.body, header.delimiter, table.file, header.line + 1);
  RowReader reader(header, table.file, purpose);
  while (auto row = csv.next()) {
    // Files that were joined end to end repeat their header.
    if (!std::ranges::all_of(row->cells, &std::string::empty) && row->cells != header.cells) {
      table.rows.push_back(reader.read(*row));
    }
  }
  if (table.rows.empty()) {
    throw InputError("{}:{}: there is no row under the header", table.file, header.line);
  }
  // Ids such as "d3_u7" say nothing of the order.
  if (!std::ranges::all_of(table.rows, [](const auto& row) { return row.turn.has_value(); })) {
    std::ranges::for_each(table.rows, [](auto& row) { row.turn.reset(); });
  }
  return table;
}

}  // namespace emosweep
