#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What a table's cells hold besides text. Each function is empty for a cell of another kind.

namespace emosweep {

// Whether it is what R, pandas, SQL tools or spreadsheets write for an empty cell.
bool means_missing(std::string_view cell);

// Such as #NAME?, which is what a spreadsheet makes of a text that starts with "-".
bool is_spreadsheet_error(std::string_view cell);

// Such as 1.23457E+17, to which a spreadsheet rounds a long id, and so makes several into one.
bool is_rounded_number(std::string_view cell);

// pandas writes 3 as 3.0 once a column has a gap.
std::string without_point_zero(std::string_view cell);

// The first of a Python list of names, as in EmoryNLP's ['Ross Geller', "Joey's Sisters"].
std::optional<std::string> first_name(std::string_view cell);

// Numbers in square brackets, with commas or spaces between them.
std::optional<std::vector<float>> parse_vector(std::string_view cell);

// Something to sort by. Only those of one kind compare.
struct Moment {
  enum class Kind { number, date, time_of_day };

  Kind kind;
  long double value;
};

// A number, an ISO 8601 date with or without a time, or a time such as 9:05 or 00:14:38,127.
std::optional<Moment> parse_moment(std::string_view cell);

}  // namespace emosweep
