#include "common/base/table.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <functional>
#include <ranges>

#include "common/base/display.h"
#include "common/base/words.h"

namespace emosweep {
namespace {

using Column = Table::Column;

std::size_t width_of(const std::string& text) {
  return std::ranges::count_if(text, [](unsigned char byte) { return byte >> 6U != 2; });
}

bool is_blank(const std::string& cell) {
  return cell.empty() || cell == "-";
}

bool looks_numeric(const std::string& cell) {
  return cell.find_first_not_of("0123456789+-.,/%[]<± hms") == std::string::npos;
}

std::string join_row(const std::vector<Column>& columns, std::size_t row, std::string_view gap) {
  const auto cell = [&](const Column& column) { return column.cells[row]; };
  return fmt::to_string(fmt::join(std::views::transform(columns, cell), gap));
}

std::string csv_cell(std::string text) {
  // Some spreadsheets skip leading spaces, and some take the full-width signs too.
  const auto start =
      std::string_view(text).substr(std::min(text.find_first_not_of(' '), text.size()));
  const auto opens = [&](std::string_view sign) { return start.starts_with(sign); };
  constexpr std::array signs{"=", "+", "-", "@", "\t", "\r", "\n", "＝", "＋", "－", "＠"};
  if (std::ranges::any_of(signs, opens) &&
      !std::isfinite(parse_number<double>(text).value_or(NAN))) {
    text.insert(0, "'");
  }
  if (text.find_first_of(",;\"\t\r\n") == std::string::npos) {
    return text;
  }
  std::string quoted = "\"";
  for (const char letter : text) {
    quoted.append(letter == '"' ? 2 : 1, letter);
  }
  return quoted + '"';
}

}  // namespace

std::vector<Table::Column> Table::lay_out(
    const std::function<std::string(const std::string&)>& escape) const {
  std::vector<Column> columns;
  for (std::size_t index = 0; index < rows_.front().size(); ++index) {
    std::vector<std::string> cells;
    cells.reserve(rows_.size());
    for (const Table::Row& row : rows_) {
      cells.push_back(one_line(row.at(index)));
    }
    const auto body = std::views::drop(cells, 1);
    if (!body.empty() && std::ranges::all_of(body, is_blank)) {
      continue;
    }
    const bool is_numeric = std::ranges::all_of(body, looks_numeric);
    std::ranges::transform(cells, cells.begin(), escape);
    const std::size_t width = width_of(std::ranges::max(cells, {}, width_of));
    for (std::string& cell : cells) {
      cell.insert(is_numeric ? 0 : cell.size(), width - width_of(cell), ' ');
    }
    columns.push_back({std::move(cells), is_numeric});
  }
  return columns;
}

std::string Table::text() const {
  const std::vector<Column> columns = lay_out(std::identity());
  std::vector<std::string> lines;
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    const std::string line = join_row(columns, row, "  ");
    lines.push_back(line.substr(0, line.find_last_not_of(' ') + 1));
  }
  return fmt::to_string(fmt::join(lines, "\n"));
}

std::string Table::markdown() const {
  const std::vector<Column> columns = lay_out(escape_markdown);
  std::vector<std::string> lines;
  lines.reserve(rows_.size() + 1);
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    lines.push_back("| " + join_row(columns, row, " | ") + " |");
  }
  std::string rule = "|";
  for (const Column& column : columns) {
    rule +=
        std::string(width_of(column.cells.front()) + 1, '-') + (column.is_numeric ? ":|" : "-|");
  }
  lines.insert(lines.begin() + 1, rule);
  return fmt::to_string(fmt::join(lines, "\n"));
}

std::string Table::csv() const {
  std::string text;
  for (const Row& row : rows_) {
    text += fmt::format("{}\n", fmt::join(std::views::transform(row, csv_cell), ","));
  }
  return text;
}

std::string escape_markdown(const std::string& text) {
  const auto is_in_word = [&](std::size_t at) {
    return at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0;
  };
  std::string escaped;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool is_markup = text[at] == '_' ? !is_in_word(at - 1) || !is_in_word(at + 1)
                                           : std::string_view("\\`*[<&|~$#").contains(text[at]);
    escaped.append(is_markup ? "\\" : "").push_back(text[at]);
  }
  return escaped;
}

}  // namespace emosweep
