#pragma once

#include <functional>
#include <string>
#include <vector>

namespace emosweep {

// Rows of text under a header. Whatever a cell holds stays text in every form.
class Table {
 public:
  using Row = std::vector<std::string>;

  explicit Table(Row header) : rows_{std::move(header)} {}

  void add(Row row) { rows_.push_back(std::move(row)); }

  // The header is the first.
  const std::vector<Row>& rows() const { return rows_; }

  // Both leave out a column that has nothing in it, and set numbers to the right.
  std::string text() const;
  std::string markdown() const;

  // For other forms. Its cells are each one line, escaped, and padded to one width.
  struct Column {
    std::vector<std::string> cells;
    bool is_numeric;
  };
  std::vector<Column> lay_out(const std::function<std::string(const std::string&)>& escape) const;

  // A cell that a spreadsheet would take for a formula gets an apostrophe in front.
  std::string csv() const;

 private:
  std::vector<Row> rows_;
};

// So that Markdown shows the text as it is.
std::string escape_markdown(const std::string& text);

}  // namespace emosweep
